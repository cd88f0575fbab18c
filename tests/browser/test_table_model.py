"""Random play in two tabs over a bad line. What a tab showed is stored, or it said that it wasn't.

The test knows nothing of the outbox: it notes the cards before and after each gesture, and reads the notices.
"""

import re
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from playwright.sync_api import Error

from replay import deal, play
from tests.browser.seat import parts

DEALS = [("triple-canfield", "1"), ("klondike", "1"), ("three-demons", "1"), ("klondike-draw-1", "2")]
LINES = ["good", "good", "dead", "slow requests", "slow answers", "lost answers"]

# The log is in session storage, which is the tab's own and outlasts a reload.
_WATCH = """
const note = (entry) =>
  sessionStorage.log = JSON.stringify([...JSON.parse(sessionStorage.log ?? "[]"), entry]);
const cards = () => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) =>
  [pile.dataset.pile, [...pile.querySelectorAll(".card")].map((card) => card.dataset.card ?? null)]));
let before;
for (const [type, kind] of [["pointerdown", "draw"], ["pointerup", "play"], ["click", null]]) {
  addEventListener(type, () => before = cards(), { capture: true });
  addEventListener(type, ({ target }) => {
    const after = cards();
    if (JSON.stringify(after) !== JSON.stringify(before))
      note({ kind: kind ?? target.closest("button").id, before, after });
  });
}
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes)
    if (target.id === "dropped")
      for (const notice of addedNodes) note({ dropped: notice.firstChild.textContent });
}).observe(document, { subtree: true, childList: true });
"""


class Tab:
    """A seat, and the line between it and the server."""

    def __init__(self, seat):
        self.seat, self.line, self.loading, self.held = seat, "good", False, []
        seat.page.route("**/api/v1/games/**", self._carry)

    def _carry(self, route):
        line = "good" if self.loading and route.request.method == "GET" else self.line
        with suppress(Error):  # the page may have been reloaded meanwhile
            if line == "good":
                route.continue_()
            elif line == "slow requests":
                self.held.append(lambda: route.fulfill(response=route.fetch()))
            elif line == "dead":
                route.abort()
            else:
                answer = route.fetch()
                slow = line == "slow answers"
                self.held.append(lambda: route.fulfill(response=answer)) if slow else route.abort()

    def change_line(self, line):
        self.line, held, self.held = line, self.held, []
        for release in held:
            with suppress(Error):
                release()
        self.seat.page.evaluate("dispatchEvent(new Event('online'))")

    def reload(self):
        self.loading = True
        self.seat.page.reload()
        self.seat.page.wait_for_selector("#board[aria-busy]")
        self.loading = False

    @property
    def busy(self):
        return self.seat.page.locator("#board").get_attribute("aria-busy") == "true"

    def kept(self):
        """What the tab showed as done, less what it said that it dropped: always its latest steps."""
        steps = []
        for entry in self.seat.page.evaluate("JSON.parse(sessionStorage.log ?? '[]')"):
            if "dropped" not in entry:
                steps.append(entry)
                continue
            named = kinds_named(entry["dropped"])
            assert named == [step["kind"] for step in steps[-len(named) :]], entry
            del steps[-len(named) :]
        return steps


def kinds_named(notice):
    count, listed = re.match(r"(\d+) moves? \w+n't made: (.*?)\. The game went on", notice).groups()
    kinds = []
    for item in listed.split("; "):
        words, times = re.fullmatch(r"(.*?)(?: \((\d+) times\))?", item).groups()
        kind = {"Undo": "undo", "Redo": "redo", "Draw": "draw", "Turn": "draw"}.get(words[:4], "play")
        kinds += [kind] * int(times or 1)
    assert len(kinds) == int(count)
    return kinds


def act_at_random(random, tab, others, source):
    seat = tab.seat
    game = seat.page.request.get(f"/api/v1{source}").json()
    transfers = [move for move in game["legal_moves"] if move != "s"] or ["t1-t2"]
    pile = random.choice(["w", "w", "t1", "t2", "t3", "t4", "t5", "t6", "t7"])

    def hint_elsewhere():
        body = {"expected_version": game["version"]}
        seat.page.request.post(f"/api/v1{source}/hint", data=body, headers={"Origin": seat.origin})

    weights = {
        lambda: seat.tap("s", times=random.randint(1, 3)): 5,
        lambda: seat.drag(random.choice(transfers)): 6,
        lambda: seat.tap(parts(random.choice(transfers))[0]): 2,
        lambda: seat.tap(pile): 2,
        lambda: seat.drag(f"{pile}-t{random.randint(1, 7)}"): 1,
        lambda: seat.page.locator("#undo").dispatch_event("click"): 4,
        lambda: seat.page.locator("#redo").dispatch_event("click"): 2,
        lambda: tab.change_line(random.choice(LINES)): 4,
        hint_elsewhere: 0.4,
        # A reloaded tab takes on the other's unsent steps too, which the log can't tell from its own.
        lambda: any(other.busy for other in others) or tab.reload(): 1,
    }
    random.choices(list(weights), list(weights.values()))[0]()


def stored_changes(events, variant, seed):
    """The whole board before and after each move and rewind, by the rules."""
    boards, changes = [deal(variant, seed)], []
    for event in events[1:]:
        before, data = boards[-1], event["data"]
        after = play(before, data["move"]) if "move" in data else boards[data.get("to", 0) - 1]
        boards.append(after)
        if event["type"] != "hinted":
            changes.append((before, after))
    return changes


def looks_like(cards, board):
    piles = {"s": board.talon[board.drawn :], "w": board.talon[: board.drawn], "r": board.reserve}
    piles |= {f"f{number}": pile for number, pile in enumerate(board.foundations, 1)}
    piles |= {f"t{number}": pile for number, pile in enumerate(board.tableau, 1)}
    return all(
        len(cards[name]) == len(pile)
        and all(seen in (None, card) for seen, card in zip(cards[name], pile, strict=True))
        for name, pile in piles.items()
    )


def interleave_to(changes, first, second):
    """Whether the changes are just these two lists of steps, each in order. The two may share a step."""

    def shows(steps, index, change):
        return index < len(steps) and all(
            map(looks_like, (steps[index]["before"], steps[index]["after"]), change)
        )

    @cache
    def rest_fits(done, one, other):
        if done == len(changes):
            return (one, other) == (len(first), len(second))
        by_one, by_other = shows(first, one, changes[done]), shows(second, other, changes[done])
        ways = {(by_one, False), (False, by_other), (by_one, by_other)} - {(False, False)}
        return any(rest_fits(done + 1, one + a, other + b) for a, b in ways)

    return rest_fits(0, 0, 0)


@pytest.mark.parametrize("number", range(8))
def test_the_stored_game_is_what_the_tabs_showed_less_what_they_said_they_dropped(
    seat, expected_errors, number
):
    expected_errors.append("Failed to load resource")
    random, (variant, seed) = Random(number), DEALS[number % len(DEALS)]
    seat.page.context.add_init_script(_WATCH)
    tabs = [Tab(seat.sit(variant, seed)), Tab(seat.second_tab())]
    source = f"/games/{seat.id}"

    for _ in range(70):
        if random.random() < 0.15:
            tabs.reverse()
        act_at_random(random, tabs[0], tabs[1:], source)
    for tab in tabs:
        tab.change_line("good")
    for tab in tabs:
        tab.seat.settle()

    changes = stored_changes(seat.stored("/events?limit=1000")["items"], variant, seed)
    assert len(changes) > 10
    assert interleave_to(changes, *(tab.kept() for tab in tabs))
    game = seat.stored()
    for tab in tabs:
        tab.seat.expect_view(game["board"])
