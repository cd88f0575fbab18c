"""Every kind of game beside every kind of file gets one verdict, the same from the command and the API."""

import json
import shutil
from contextlib import closing
from copy import deepcopy

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from replay import Record, chain, moved, read_record, rewound, verify, write_record
from replay.history.events import Fact, hinted
from replay.proof.daily import commitment
from replay.proof.receipt import sign
from replay.proof.seal import hash_of_hashes
from replay.proof.seal_file import seal_from
from tests.app.seals.day import command_line
from tests.app.seals.every_game import EveryGame
from tests.app.site import Site, ok, problem
from tests.vectors import winning_line

# The verdict on a game alone, and with its round's seal. "played on" is unfinished, with late moves.
TABLE = {
    ("casual", "won"): ("verified", None),
    ("casual", "resigned"): ("verified", None),
    ("casual", "unfinished"): ("in_play", None),
    ("casual", "late"): ("verified", None),
    ("daily", "won"): ("verified", "verified"),
    ("daily", "resigned"): ("verified", "verified"),
    ("daily", "unfinished"): ("in_play", "in_play"),
    ("daily", "played on"): ("in_play", "in_play"),
    ("daily", "late"): ("late", "late"),
    ("league", "won"): ("verified", "verified"),
    ("league", "resigned"): ("verified", "verified"),
    ("league", "unfinished"): ("in_play", "verified"),
    ("league", "played on"): ("in_play", "verified"),
    ("league", "late"): ("late", "late"),
}
each_game = pytest.mark.parametrize("name", TABLE, ids=" ".join)


@pytest.fixture(scope="module")
def games(tmp_path_factory, sqlite_template):
    folder = tmp_path_factory.mktemp("every_game")
    shutil.copy(sqlite_template, folder)
    with closing(Site(folder)) as site:
        yield EveryGame(site)


@pytest.fixture
def command(games, tmp_path):
    def run(file, *others, key=games.key, as_json=True):
        seals = [other for other in others if "format" in other]
        receipt = next((other for other in others if "format" not in other), None)
        arguments = command_line(tmp_path, file, *seals, receipt=receipt, key=key)
        return games.site.run(*arguments, *["--json"] * as_json)

    return run


@pytest.fixture
def verdict(games, command):
    """The verdict on some files, once the API and both forms of the command are seen to agree on it."""

    def agreed(*files):
        uploaded = ok(games.member.send("POST", "/audits", json=files))
        done, printed = command(*files), command(*files, as_json=False)
        offline, said = json.loads(done.stdout), uploaded["verdict"]

        assert offline["verdict"] == said
        assert printed.stdout.splitlines()[:2] == [said["title"], said["text"]]
        assert uploaded["valid"] == (said["code"] != "invalid")
        assert done.exit_code == printed.exit_code == (0 if offline["valid"] else 1)
        return said

    return agreed


def edited(record):
    record = deepcopy(record)
    record["events"][3]["at"] -= 1
    return record


@each_game
def test_a_game_alone_with_its_seal_with_another_and_edited(games, verdict, name):
    record, (alone, sealed) = games.records[name], TABLE[name]

    assert verdict(record)["code"] == alone
    assert verdict(edited(record))["code"] == "invalid"
    for kind, seal in games.seals.items():
        assert verdict(record, seal)["code"] == (sealed if kind == name[0] else "unrelated")
        assert verdict(edited(record), seal)["code"] == "invalid"
        assert verdict(record, seal | {"results": seal["results"][1:]})["code"] == "invalid"


@each_game
def test_a_stored_game_has_the_verdict_that_its_record_has_with_the_seal(games, name):
    alone, sealed = TABLE[name]

    assert ok(games.member.get(f"/replays/{games.slugs[name]}/audit"))["verdict"]["code"] == (sealed or alone)


@each_game
def test_nothing_is_vouched_for_by_a_key_that_isnt_the_pinned_one(games, command, name):
    files = [games.records[name], *([games.seals[name[0]]] if name[0] in games.seals else [])]
    code = "in_play" if (TABLE[name][1] or TABLE[name][0]) == "in_play" else "untrusted"
    runs = [command(*files, key=key) for key in (None, "0" * 64)]

    assert [(json.loads(done.stdout)["verdict"]["code"], done.exit_code) for done in runs] == [
        (code, 0),
        (code, 1),
    ]
    assert command(*files, key="0" * 64, as_json=False).stdout.splitlines()[-1] == "INVALID"


def test_a_seal_stands_for_a_receipt_only_if_it_holds_the_game(games, command):
    def status(kind, seal):
        return command(games.records[kind, "unfinished"], games.seals[seal]).exit_code

    assert [status("league", "league"), status("league", "daily"), status("daily", "daily")] == [0, 1, 1]
    assert command(games.records["league", "won"] | {"receipt": None}, games.seals["league"]).exit_code == 1


def test_a_sealed_game_that_is_cut_short_is_not_in_play(games, verdict):
    for kind, seal in games.seals.items():
        record = games.records[kind, "won"]

        assert verdict(record | {"events": record["events"][:20], "receipt": None}, seal)["code"] == "invalid"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (("daily", "resigned"), "isn't in its round's seal"),
        (("daily", "late"), "156 moves still to be made, so it earned no place"),
        (("league", "late"), "its place is for the cards that it had home by then"),
        (("league", "played on"), "Nobody vouches for the 2 events added since"),
    ],
)
def test_the_words_say_what_the_game_earned(games, verdict, name, words):
    assert words in verdict(games.records[name], games.seals[name[0]])["text"]


def test_no_check_says_that_nobody_vouches_for_a_game_that_its_seal_holds(games, command):
    files = games.records["league", "unfinished"], games.seals["league"]

    assert "nobody vouches" not in command(*files, key=None, as_json=False).stdout.lower()


def test_events_added_to_a_sealed_game_are_not_vouched_for_and_blame_nobody(games, verdict, command):
    record, seal = read_record(json.dumps(games.records["league", "unfinished"])), games.seals["league"]
    facts = [*[moved("s")] * 12, rewound(1), hinted("hint")]
    added = chain(record.game, facts, games.site.clock(), record.events[-1])
    forged = json.loads(write_record(record._replace(events=[*record.events, *added])))
    audits = [
        json.loads(command(file, seal).stdout) for file in (games.records["league", "unfinished"], forged)
    ]

    assert "Nobody vouches for the 14 events added since." in verdict(forged, seal)["text"]
    assert audits[0] | {"verdict": None} == audits[1] | {"verdict": None}
    assert audits[1]["marks"] == []


def test_a_strangers_seal_is_no_evidence_against_a_trusted_win(games):
    seal = games.seals["daily"]
    empty = seal_from(seal).head._replace(places=0, results_hash=hash_of_hashes([]))
    forged = seal | empty.signed(Ed25519PrivateKey.generate())._asdict() | {"results": []}
    audit = ok(games.member.send("POST", "/audits", json=[games.records["daily", "won"], forged]))

    assert audit["verdict"]["code"] == "untrusted"
    assert [check["name"] for check in audit["checks"] if check["by_unknown_key"]] == ["signature"]


def test_a_strangers_win_of_another_deal_for_the_seals_day_is_not_passed_off_as_sound(games):
    real = read_record(json.dumps(games.records["daily", "won"])).events[0]
    day = real.data["daily"] | {"commitment": commitment("canfield", real.data["daily"]["date"], "2")}
    facts = [
        Fact("dealt", real.data | {"seed": "2", "daily": day}),
        *map(moved, winning_line("canfield", "2")),
    ]
    events = chain("made-up", facts, real.at)
    forged = write_record(
        Record("made-up", events, sign(Ed25519PrivateKey.generate(), "made-up", events[-1]))
    )
    audit = ok(games.member.send("POST", "/audits", json=[json.loads(forged), games.seals["daily"]]))

    assert (audit["verdict"]["code"], audit["trusted"]) == ("unrelated", False)
    assert "it wasn't played on that server. A file is signed by an unknown key" in audit["verdict"]["text"]


def test_a_seal_alone(games, verdict):
    for seal in games.seals.values():
        faster = deepcopy(seal)
        faster["results"][0]["moves"] -= 1

        assert [verdict(file)["code"] for file in (seal, faster)] == ["verified", "invalid"]


def test_a_saved_receipt_alone_and_beside_a_record(games, verdict):
    record, other = games.records["daily", "won"], games.records["casual", "won"]
    receipt = record["receipt"]

    assert verdict(receipt)["code"] == "verified"
    assert verdict(receipt | {"version": 99})["code"] == "invalid"
    assert verdict(record, receipt, games.seals["daily"])["code"] == "verified"
    assert verdict(record | {"receipt": None}, receipt)["code"] == "verified"
    assert verdict(record, receipt | {"version": 99})["code"] == "invalid"
    assert verdict(edited(record), receipt)["code"] == "invalid"
    assert (
        verdict(edited(record | {"events": record["events"][:20], "receipt": None}), receipt)["code"]
        == "invalid"
    )
    assert verdict(other, receipt)["code"] == "unrelated"


def test_what_a_receipt_cant_be_held_to_is_refused_with_the_cause(games, command):
    record = games.records["daily", "won"]
    receipt, begun = record["receipt"], record | {"events": record["events"][:5], "receipt": None}
    for files, cause in [
        ((receipt, games.seals["daily"]), "Add the game's record."),
        ((begun, receipt), "takes the record of the ended game."),
        (({name: value for name, value in receipt.items() if name != "key"},), "The receipt has no 'key'."),
        ((receipt, receipt), "receipt"),
    ]:
        refusal, done = games.member.send("POST", "/audits", json=files), command(*files)

        assert cause in problem(refusal, 422, "invalid_request")["detail"]
        assert (done.exit_code, cause in done.stderr) == (2, True)


def test_an_export_and_the_library_give_each_game_the_verdict_that_it_has_alone(games, tmp_path):
    lines = [json.dumps(games.records[name]) for name in TABLE]
    lines += [json.dumps(edited(games.records["daily", "won"])), lines[0][:99]]
    (tmp_path / "games.jsonl").write_text("\n".join(lines))
    done = games.site.run("verify", str(tmp_path / "games.jsonl"), "--json", "--key", games.key)
    outcomes = ok(games.member.post("/verdicts", records=lines))["outcomes"]
    *verdicts, unreadable = (outcome["verdict"] for outcome in outcomes)

    assert [verdict["code"] for verdict in verdicts] == [*(alone for alone, _ in TABLE.values()), "invalid"]
    assert (unreadable, outcomes[-1]["error"][:15]) == (None, "This isn't JSON")
    assert [json.loads(line)["audit"]["verdict"] for line in done.stdout.splitlines()[:-1]] == verdicts
    assert [vars(verify(read_record(line), games.key).verdict) for line in lines[:-1]] == verdicts
    assert "Checked 16: 9 valid, 6 invalid, 1 unreadable." in done.stderr
    assert "Verdicts: 7 verified, 5 in_play, 2 late, 1 invalid." in done.stderr


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ([], "must be a JSON object"),
        ({"records": [{}]}, "records: Item 0: Not a valid string."),
        ({"records": [""] * 101}, "between 1 and 100"),
    ],
)
def test_a_list_of_records_that_isnt_one_is_refused(games, body, cause):
    assert (
        cause in problem(games.member.send("POST", "/verdicts", json=body), 422, "invalid_request")["detail"]
    )
