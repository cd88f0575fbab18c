"""A program written against a release keeps working: nothing that it may use is gone or stricter."""

import os
import subprocess
import sys
from contextlib import closing
from importlib.metadata import entry_points
from io import BytesIO
from operator import attrgetter

import pytest
from PIL import Image

import replay
from app.cli import main
from tests.app.site import Site, ok
from tests.app.test_owners_site import ORANGE, linked
from tests.app.test_pages import visit
from tests.formats import interfaces
from tests.formats.comparison import breaking_changes
from tests.formats.release import RELEASES, released

each_release = pytest.mark.parametrize("version", RELEASES)
SETTINGS = {name: each for version in RELEASES for name, each in released(version, "settings.json").items()}
"""A release lists the settings that are new in it."""


@each_release
def test_every_route_takes_and_gives_what_it_did(version, tmp_path):
    with closing(Site(tmp_path)) as site:
        today = interfaces.routes(ok(site.visitor().get("/openapi.json")))

    assert breaking_changes(interfaces.routes(released(version, "openapi.json.gz")), today) == []


@pytest.mark.parametrize("version", ["1.1", "1.2"])
def test_every_page_is_at_the_address_that_it_was(version, tmp_path):
    with closing(Site(tmp_path)) as site:
        addresses = site.app.url_map.bind("")

    assert [path for path in released(version, "pages.json") if not addresses.test(path, "GET")] == []


@each_release
def test_every_command_takes_the_flags_that_it_did(version):
    assert entry_points(group="console_scripts")["canfield"].load() is main
    assert breaking_changes(released(version, "commands.json"), interfaces.commands(main)) == []


@each_release
def test_every_function_can_be_called_as_it_was(version):
    library = released(version, "library.json")
    assert breaking_changes(library["functions"], interfaces.functions(library["functions"])) == []


@each_release
def test_the_library_exports_what_it_did(version):
    library = released(version, "library.json")
    assert set(library["exports"]) <= {name for name in replay.__all__ if hasattr(replay, name)}
    assert set(library["variants"]) <= set(replay.VARIANTS)


@each_release
def test_the_librarys_objects_have_the_attributes_that_they_did(version):
    library = released(version, "library.json")
    record, board = (
        replay.read_record((RELEASES[version] / "record.json").read_bytes()),
        replay.deal("canfield", 1),
    )
    with pytest.raises(replay.BadNotation) as unreadable:
        replay.play(board, "?")
    with pytest.raises(replay.IllegalMove) as illegal:
        replay.play(board, "w-t1")
    examples = {
        "Board": board,
        "Advice": replay.advise(board),
        "Game": replay.fold(record.events),
        "Event": record.events[0],
        "Record": record,
        "Audit": replay.verify(record),
        "Solution": replay.solve(board, seconds=1, positions=1),
        "InvalidEvent": replay.InvalidEvent(1, "A reason."),
        "BadNotation": unreadable.value,
        "IllegalMove": illegal.value,
    }
    for kind, names in library["attributes"].items():
        attrgetter(*names)(examples[kind])  # raises for one that is gone


@pytest.mark.slow
@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_is_still_read_and_takes_what_it_did(name, tmp_path):
    def start(value):
        return Site(tmp_path, **{"CANFIELD_RATE_LIMITS": "on", name: value.format(folder=tmp_path)})

    for value in SETTINGS[name]["takes"]:
        with closing(start(value)) as site:
            assert ok(site.visitor().post("/players"), 201)

    with pytest.raises(Exception, match=name):
        start(SETTINGS[name]["refuses"])


def test_an_owners_folder_is_read_as_it_was(tmp_path):
    with closing(Site(tmp_path, CANFIELD_SITE_DIR=str(RELEASES["1.2"] / "site"))) as site:
        page = visit(site, "/privacy")
        icon, styles = (visit(site, linked(page, rel)[-1]) for rel in ("icon", "stylesheet"))
        answers = [
            site.visitor().post("/players", name=name) for name in ("Casinos", "free_money", "Gambling")
        ]

    assert ("Datenschutzerklärung" in page.text, "More games" in page.text) == (True, True)
    assert Image.open(BytesIO(icon.data)).getpixel((32, 32)) == ORANGE
    assert styles.data == released("1.2", "site/site.css").strip()
    assert [answer.status_code for answer in answers] == [422, 422, 201]


@pytest.mark.slow
def test_wsgi_app_serves_with_no_setting_and_keeps_its_games_where_it_did(tmp_path):
    script = "from wsgi import app; assert app.test_client().post('/api/v1/players').status_code == 201"
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", script], env=environment, cwd=tmp_path, check=True)

    folder = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    assert {"canfield.db", "secret"} <= {path.name for path in (tmp_path / folder / "canfield").iterdir()}
