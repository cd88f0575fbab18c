import pytest

from replay import VARIANTS, deal, visible


def test_a_seed_deals_the_same_in_every_release():
    board = visible(deal("triple-canfield", "1"))

    assert board["foundations"][0]["cards"] == ["JS"]
    assert [pile["cards"][0] for pile in board["tableau"]] == ["4S", "2C", "AD", "3D", "QC", "TH", "QS"]


@pytest.mark.parametrize(
    ("variant", "foundations", "piles", "reserve", "stock"),
    [
        ("triple-canfield", 12, 7, 26, 122),
        ("canfield", 4, 4, 13, 34),
        ("three-demons", 12, 9, 48, 98),
        ("klondike", 4, 7, 0, 24),
        ("klondike-draw-1", 4, 7, 0, 24),
    ],
)
def test_each_variant_is_dealt_to_its_layout(variant, foundations, piles, reserve, stock):
    board = deal(variant, "x")

    assert (len(board.foundations), len(board.tableau)) == (foundations, piles)
    assert (len(board.reserve), len(board.stock), board.waste) == (reserve, stock, ())
    assert VARIANTS[variant].stock == stock


def test_klondike_shows_only_the_last_card_of_each_pile():
    board = visible(deal("klondike", "1"))

    assert [(pile["size"], len(pile["cards"])) for pile in board["tableau"]] == [(n, 1) for n in range(1, 8)]
    assert board["base_rank"] == "A"


@pytest.mark.parametrize(("typed", "clean"), [("  My-Seed\n", "my-seed"), (42, "42"), (-1, "-1")])
def test_a_seed_is_trimmed_and_lower_cased(typed, clean):
    assert deal(" Triple Canfield ", typed) == deal("triple-canfield", clean)


@pytest.mark.parametrize("seed", ["", " ", "a b", "é", "x" * 65, "a\0", "a/b"])
def test_other_seeds_are_refused(seed):
    with pytest.raises(ValueError, match="1 to 64 characters"):
        deal("canfield", seed)
