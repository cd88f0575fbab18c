"""Each test has a site of its own, with a clock to move. Its rounds are dealt from a seed of the vectors."""

import pytest

from app.leagues import league_rounds
from tests.app.leagues.club import Club
from tests.browser.served import HTML, ServedSite
from tests.vectors import winning_line


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(league_rounds, "secret_deal", lambda _, variant: ("1", winning_line(variant, "1")))
    with ServedSite(tmp_path) as site:
        yield site


@pytest.fixture
def club(server):
    return Club(server, HTML)


@pytest.fixture
def visit(server, new_page):
    """Opens an address as a player, in a browser profile of their own."""

    def open_as(player, address, **options):
        page = new_page(reduced_motion="reduce", **options)
        if player:
            server.sign_in(page, player)
        page.goto(address)
        return page

    return open_as
