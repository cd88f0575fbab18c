import os
from contextlib import closing

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.app.site", "tests.browser.served")

from tests.app.site import Site  # noqa: E402
from tests.postgres import HOW_TO_GET, Postgres, programs  # noqa: E402
from tests.servers import Server  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks browser tests and PostgreSQL runs as slow, except those chosen for the quick set."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker("slow")
        if parameters.get("database_url") == "postgresql" and not item.get_closest_marker("both_databases"):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="psycopg is missing: pip install 'canfield[postgres]'")
    if not programs():
        pytest.skip(HOW_TO_GET)
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """An empty database of each kind. Blank means the SQLite file in the data folder."""
    if request.param == "sqlite":
        yield ""
        return
    postgres = request.getfixturevalue("postgres")
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture
def site(tmp_path, database_url):
    with closing(Site(tmp_path, database_url)) as running:
        yield running


@pytest.fixture
def player(site):
    return site.player()
