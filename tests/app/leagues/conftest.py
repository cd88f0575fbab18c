import pytest

from tests.app.leagues.club import Club


@pytest.fixture
def club(site):
    return Club(site)
