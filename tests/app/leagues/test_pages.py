import pytest


@pytest.mark.parametrize("under", ["", "/rounds/1"])
def test_a_leagues_page_is_the_same_whether_or_not_the_league_exists(site, club, under):
    club.set_round()
    get, unknown = site.app.test_client().get, "a" * 16

    real, imagined = get(f"/leagues/{club.id.upper()}{under}"), get(f"/leagues/{unknown}{under}")

    assert (real.status_code, imagined.status_code) == (200, 200)
    assert real.text.replace(club.id, unknown) == imagined.text


def test_a_cut_off_address_says_so(site, club):
    answer = site.app.test_client().get(club.path[:-1])

    assert (answer.status_code, "Part of it may be missing" in answer.text) == (404, True)
