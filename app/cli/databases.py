"""Opening the database from the command line, with failures in the operator's words."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from app.infrastructure.problems import CannotStart
from app.infrastructure.settings import read_settings
from app.infrastructure.store.database import Database
from app.infrastructure.store.schema import is_current


@contextmanager
def explained(url: URL) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        cause = " ".join(str(error.orig).split())
        raise CannotStart(f"The database at {place(url)} can't be used: {cause}") from None


@contextmanager
def existing_database() -> Iterator[Database]:
    """Opens the database, and never makes one: a mistyped setting must not look like a new installation."""
    url = read_settings().database_url
    if url.get_backend_name() == "sqlite" and not Path(place(url)).exists():
        raise CannotStart(f"There is no database at {place(url)}. Is CANFIELD_DATA_DIR right?")
    with explained(url), closing(Database(url)) as database:
        with database.reading() as connection:
            if not is_current(connection):
                raise CannotStart(f"The database at {place(url)} needs `canfield migrate` first.")
        yield database


def place(url: URL) -> str:
    """Where a database is, without its password."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql").difference_update_query(["password"]).render_as_string()
