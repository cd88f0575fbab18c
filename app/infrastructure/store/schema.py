"""Bringing the schema up to date, and checking its guards."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from app.infrastructure.problems import CannotStart
from app.infrastructure.store.database import Database


def migrate(database: Database) -> bool:
    """Migrates, and says whether that was needed. Of nodes that start together, one does it for all."""
    with database.reading() as connection:
        if is_current(connection) and database.is_configured(connection):
            return False
    with database.upkeep() as connection:
        if is_current(connection):
            return False
        command.upgrade(alembic_config(connection), "head")
    return True


def is_current(connection: Connection) -> bool:
    """Whether the schema is this release's. Raises `CannotStart` if it is a later one's."""
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise CannotStart(
            f"The database is from a newer release of Canfield (schema {revision}) and was left untouched. "
            "Upgrade Canfield to open it."
        )
    return revision == scripts.get_current_head()


def append_only_triggers(connection: Connection) -> set[str]:
    if connection.dialect.name == "sqlite":
        return {"events_no_update", "events_no_delete", "events_no_replace"}
    return {"events_no_change"}


def missing_triggers(connection: Connection, table: str, needed: set[str]) -> list[str]:
    """Those of a table's triggers that are gone or switched off."""
    if connection.dialect.name == "sqlite":
        query = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :name"
    else:
        query = "SELECT tgname FROM pg_trigger WHERE tgrelid = to_regclass(:name) AND tgenabled IN ('O', 'A')"
    return sorted(needed.difference(connection.scalars(text(query), {"name": table})))


def alembic_config(connection: Connection) -> Config:
    """Alembic's settings. They hold the connection and not a URL, in which a % would not survive."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config
