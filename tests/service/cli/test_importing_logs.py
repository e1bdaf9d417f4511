"""Importing VASSAL logs at the command line: their order, adding to a game, and the audit."""

import json
import re
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from examples.vassal import write_example
from replay.log.archive import Comment
from replay.log.store import Append
from service.app import create_app
from service.cli import main
from service.wiring import open_store
from tests.support.paths import ROOT
from workers.commands.handler import InlineDispatcher
from workers.importers import uploads
from workers.importers.vassal import writing
from workers.importers.vassal.writing import roll, talk, undo, zipped

PIECES = "abcdef"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STAFFRIDE_STORE", "sqlite:///store.sqlite3")
    write_module("game.vmod", "Crossing", "Field")


def write_module(file, name, map_name):
    parts = [
        writing.map_of(map_name, writing.board("Plain", width=900, height=900)),
        writing.part(
            "DiceButton", name="d6", nDice=1, nSides=6, reportFormat="** $name$ = $result$ *** <$playerName$>"
        ),
    ]
    Path(file).write_bytes(writing.module_file(name, parts, {}))


def where(piece, moved):
    return "Field", 100 * (1 + PIECES.index(piece)), 500 if piece in moved else 100


def write_log(file, day, moved, steps, player="Ann"):
    """A log that opens with the pieces in ``moved`` across the field. A step that is a piece's name takes it across."""
    opening = [writing.add(piece, writing.basic(piece.upper(), "", where(piece, moved))) for piece in PIECES]
    opening.append(writing.player(f"SECRET-{player}", player, "Red"))

    def commands(step):
        if step in list(PIECES):
            return [writing.move(step, where(step, step), where(step, ""), f"SECRET-{player}")]
        return [step] if isinstance(step, str) else step

    saved = datetime(2024, 3, day, tzinfo=UTC)
    Path(file).write_bytes(writing.log_file(opening, map(commands, steps), "Crossing", saved))


def run(command, status=0):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def imported(paths="."):
    return run(f"import {paths}").stdout.split()[0]


def answer(command):
    return json.loads(run(f"{command} --json").stdout)


def logs(game):
    """The files in order, with a dropped one in brackets."""
    return " ".join(f"({log['file']})" if log["dropped"] else log["file"] for log in answer(f"audit {game}")["logs"])


def findings(game):
    return [(finding["kind"], finding["file"]) for finding in answer(f"audit {game}")["findings"]]


def across(game):
    return "".join(sorted(name for name, piece in answer(f"state {game}")["pieces"].items() if piece["y"] == 500))


def rolls(game):
    return {name: player["rolls"] for name, player in answer(f"luck {game}")["players"].items() if player["rolls"]}


def entries(game):
    with closing(open_store()) as store:
        return store.entries(game)


def games(**options):
    with closing(open_store()) as store:
        return [listing.id for listing in store.games(10, **options).listings]


def test_positions_put_logs_in_order_when_a_clock_is_wrong():
    write_log("x", 20, "", "ab")
    write_log("y", 1, "ab", "cd")
    write_log("z", 5, "abcd", "e")
    game = imported()
    assert (logs(game), findings(game), across(game)) == ("x y z", [], "abcde")


def test_dates_put_logs_in_order_when_nothing_moves():
    for file, day in (("x", 3), ("y", 1), ("z", 2)):
        write_log(file, day, "", [roll("Ann", "d6", 4), talk("Ann", file), roll("Ann", "d6", 4)])
    game = imported()
    assert (logs(game), rolls(game)) == ("y z x", {"Ann": 6})


def test_a_gap_is_a_finding_that_names_the_pieces():
    write_log("1", 1, "", "abc")
    write_log("2", 2, "abcd", "e")
    report = answer(f"audit {imported()}")
    (finding,) = report["findings"]
    assert report["ok"]
    assert (finding["kind"], finding["file"], finding["before"], finding["position"]) == (
        "changed-between-logs",
        "2",
        5,
        6,
    )
    assert [(one["name"], one["before"]["y"], one["after"]["y"]) for one in finding["pieces"]] == [("D", 100, 500)]


def test_logs_that_play_went_back_on_are_dropped_with_their_rolls():
    write_log("1", 1, "", "a")
    write_log("2", 2, "a", ["b", roll("Ann", "d6", 1)])
    write_log("3", 3, "ab", "c")
    write_log("4", 4, "a", ["d", roll("Ann", "d6", 6)])
    game = imported()
    assert (logs(game), across(game), rolls(game)) == ("1 (2) (3) 4", "ad", {"Ann": 1})
    assert findings(game) == [("abandoned-log", "2"), ("abandoned-log", "3")]


@pytest.mark.parametrize(
    ("moved", "watched"),
    [
        ("", ["a", roll("Ann", "d6", 2), "b", roll("Ann", "d6", 5), "c"]),
        ("", ["a", roll("Ann", "d6", 2), talk("Bob", "Ouch"), "b", roll("Ann", "d6", 5), "c"]),
        ("ab", [roll("Ann", "d6", 5), "c"]),
    ],
)
def test_steps_that_were_recorded_while_watching_count_once(moved, watched):
    write_log("1", 1, "", ["a", roll("Ann", "d6", 2), "b", roll("Ann", "d6", 5)])
    write_log("2", 2, "ab", "c")
    write_log("3", 3, moved, [*watched, "d", roll("Bob", "d6", 3)])
    game = imported()
    assert (logs(game), findings(game), across(game), rolls(game)) == ("1 2 3", [], "abcd", {"Ann": 2, "Bob": 1})
    assert ("Ouch" in str(entries(game))) == ("Ouch" in str(watched))


def test_a_log_that_parts_from_another_halfway_drops_only_the_rest():
    write_log("1", 1, "", ["a", roll("Ann", "d6", 2), "b", roll("Ann", "d6", 1)])
    write_log("2", 2, "", ["a", roll("Ann", "d6", 2), "c"])
    game = imported()
    assert (logs(game), across(game), rolls(game)) == ("1 2", "ac", {"Ann": 1})
    assert findings(game) == [("abandoned-log", "1")]


def test_a_save_alone_is_a_position_and_adds_nothing_to_a_log_that_passes_it():
    write_log("save", 9, "a", [])
    assert across(imported()) == "a"
    write_log("log", 1, "", "ab")
    game = imported()
    assert (logs(game), across(game)) == ("log", "ab")


def test_an_undone_roll_gives_the_next_and_a_typed_one_is_talk():
    one = roll("Ann", "d6", 1)
    write_log(
        "1", 1, "", [one, undo(one), roll("Bob", "d6", 3), roll("Ann", "d6", 6), talk("Bob", "*** d6 = 6 *** <Bob>")]
    )
    game = imported()
    undone, typed = answer(f"audit {game}")["findings"]
    assert (undone["kind"], undone["before"], undone["position"], undone["after"]) == ("undone-roll", 3, 4, 6)
    assert re.search(r"rolled 1 .* next roll.* was 6", undone["text"])
    assert (typed["kind"], typed["position"], rolls(game)) == ("typed-roll", 7, {"Ann": 1, "Bob": 1})
    assert "cannot be proved" in run(f"audit {game}").stdout


def test_rolls_that_were_undone_together_are_set_against_the_next_in_order():
    one, two = roll("Ann", "d6", 1), roll("Ann", "d6", 2)
    write_log("1", 1, "", [one, two, one, undo(one), undo(two), undo(one), roll("Ann", "d6", 5), roll("Ann", "d6", 6)])
    found = answer(f"audit {imported()}")["findings"]
    assert [(one["before"], one["position"], one["after"]) for one in found] == [(5, 6, None), (4, 7, 10), (3, 8, 9)]


def test_a_dry_run_shows_the_order_and_stores_nothing():
    write_log("x", 1, "", [talk("Ann", "one")])
    write_log("y", 2, "", [talk("Ann", "two")])
    assert re.search(r"1  y .*\n +2  x ", run("import . --dry-run --order y --order x").stdout)
    assert games(unlisted=True) == []
    assert logs(imported(". --order y --order x")) == "y x"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--order 1", "leaves out 2"),
        ("--order 1 --order 1", "twice"),
        ("--order 9", "no such log"),
        ("--merge Anne=Bob", "Did you mean Ann?"),
        ("--merge Ann=Bob --merge Bob=Ann", "each merged into the other"),
        ("--side Ann", "NAME=SIDE"),
        ("--into nothing", "no game with the id"),
    ],
)
def test_a_bad_choice_is_refused(options, words):
    write_log("1", 1, "", "a")
    write_log("2", 2, "a", "b", "Bob")
    assert words in run(f"import . {options}", 2).stderr
    assert games(unlisted=True) == []


def test_merged_names_and_sides_hold_for_later_logs():
    write_log("1", 1, "", ["a", roll("Ann", "d6", 1)])
    write_log("2", 2, "a", ["b", roll("Annie", "d6", 2)], "Annie")
    game = imported(". --merge Annie=Ann --side Ann=Blue")
    write_log("3", 3, "ab", ["c", roll("Annie", "d6", 3)], "Annie")
    run(f"import 3 --into {game}")
    assert (rolls(game), answer(f"state {game}")["sides"]) == ({"Ann": 3}, {"Ann": "Blue"})
    assert "never rewritten" in run(f"import 3 --into {game} --merge Ann=Zed", 2).stderr


def test_the_next_log_needs_no_module_and_leaves_positions_and_notes():
    write_log("1", 1, "", "a")
    game = imported()
    note = Comment(comment=1, at=3, kind="note", author="annotator", time=None, data={"text": "Bold."})
    with closing(open_store()) as store:
        store.append(game, Append(expected=None, comments=[note]))
        before = entries(game)
        write_log("2", 2, "a", "b")
        assert imported(f"2 --into {game}") == game
        assert (entries(game)[:3], store.commentary(game), logs(game), findings(game)) == (before, [note], "1 2", [])


def test_a_log_that_is_already_there_changes_nothing():
    write_log("1", 1, "", "ab")
    write_log("2", 2, "ab", "c")
    write_log("3", 3, "ab", "d")
    before = entries(game := imported())
    write_log("saved again", 9, "", "ab")
    report = run(f"import . --into {game}").stderr
    assert "Nothing is new" in report
    assert "The game also keeps 2, dropped in an earlier import." in report
    assert entries(game) == before


@pytest.mark.parametrize(
    ("day", "moved", "steps", "order", "end", "abandoned"),
    [
        (3, "ab", "c", "2 (4) new 4", "abcd", ""),
        (1, "", "a", "(2) (4) new 2 4", "abcd", ""),
        (5, "abc", "e", "2 (4) new", "abce", "4"),
        (5, "a", "f", "(2) (4) new", "af", "24"),
    ],
    ids=["belongs between", "belongs first", "replaces the last", "replaces the first"],
)
def test_a_log_for_an_earlier_point_makes_a_new_line(day, moved, steps, order, end, abandoned):
    write_log("2", 2, "a", "b")
    write_log("4", 4, "abc", "d")
    before = entries(game := imported())
    write_log("new", day, moved, steps)
    run(f"import new --into {game}")
    assert (logs(game), across(game), entries(game)[: len(before)]) == (order, end, before)
    assert "".join(file for kind, file in findings(game) if kind == "abandoned-log") == abandoned


def test_a_log_can_go_on_from_a_dropped_line():
    write_log("1", 1, "", "a")
    write_log("2", 2, "a", "bc")
    write_log("3", 3, "a", "de")
    game = imported()
    write_log("4", 4, "abc", "f")
    run(f"import 4 --into {game}")
    assert (logs(game), across(game), findings(game)) == ("1 2 (3) 4", "abcf", [("abandoned-log", "3")])


def test_files_are_known_by_content_in_zips_and_the_rest_is_noted_once():
    write_log("1", 1, "", "a")
    write_log("2", 2, "a", "b")
    one, two, module = (Path(name).read_bytes() for name in ("1", "2", "game.vmod"))
    files = {"mail/one.txt": one, "mail/turn.zip": zipped({"two.png": two}), "m": module, "notes.log": b"hello"}
    Path("all").write_bytes(zipped(files | {"__MACOSX/._m": b"junk"}))
    done = run("import all")
    assert logs(done.stdout.strip()) == "one.txt two.png"
    assert "Left out 1 file, as no VASSAL module, save or log: notes.log." in done.stderr


def test_logs_with_no_module_give_named_pieces():
    write_log("1", 1, "", "a")
    assert answer(f"state {imported('1')}")["pieces"]["a"]["name"] == "A"


def test_a_cut_log_a_wrong_module_or_too_much_is_named_and_nothing_is_stored(monkeypatch):
    write_log("good", 1, "", "a")
    write_module("other.vmod", "Siege", "Walls")
    Path("cut").write_bytes(Path("good").read_bytes()[:-40])
    Path("big.zip").write_bytes(zipped({"good": bytes(2_000_000)}))
    monkeypatch.setattr(uploads, "MOST_BYTES", 1_000_000)
    Path("mail.vlog").write_text("See the attachment.")
    assert "mail.vlog is not a VASSAL file" in run("import game.vmod good mail.vlog", 2).stderr
    assert "cut is cut short" in run("import game.vmod good cut", 2).stderr
    assert (
        "good does not belong to the module Siege. It was saved with Crossing"
        in run("import other.vmod good", 2).stderr
    )
    assert "game.vmod and other.vmod" in run("import game.vmod other.vmod good", 2).stderr
    assert "With big.zip, this is more than one import takes" in run("import good big.zip", 2).stderr
    assert games(unlisted=True) == []


def test_an_import_is_unlisted_unless_public_and_never_has_the_same_id():
    write_log("1", 1, "", "a")
    unlisted, public = imported(), imported(". --public")
    assert (games(), games(unlisted=True)) == ([public], [public, unlisted])


def test_a_record_is_found_in_a_folder():
    Path("mail").mkdir()
    Path("mail/readme").write_text("Here is our game.")
    Path("mail/moment").write_bytes((ROOT / "examples/rulebook-example.txt").read_bytes())
    assert answer(f"state {imported('mail')}")["game"] == "coree1950"


def test_secrets_stay_out_and_a_bundle_gives_the_same_audit(monkeypatch):
    example = write_example(Path("example"), logs=4, steps=1, pieces=10)
    *earlier, last = example.logs
    game = imported(" ".join(map(str, [example.module, *earlier])))
    assert "holds for every later log" in run(f"import {last} --into {game} --reveal", 2).stderr
    run(f"import {last} --into {game}")
    report = answer(f"audit {game}")
    assert {one["kind"] for one in report["findings"]} == {
        "changed-between-logs",
        "abandoned-log",
        "undone-roll",
        "typed-roll",
    }
    assert rolls(game) == example.rolls
    stored = b"".join(file.read_bytes() for file in Path().glob("store.*"))
    events = str(entries(game))
    assert (b"SECRET-" in stored, [card for card in example.secret_cards if card in events]) == (False, [])

    run(f"export {game} --format bundle -o bundle.zip")
    monkeypatch.setenv("STAFFRIDE_STORE", "sqlite:///elsewhere.sqlite3")
    assert answer("audit bundle.zip") == answer(f"audit {imported('bundle.zip')}") == report
    assert games() == []


def test_open_serves_the_game_and_gives_the_annotators_address():
    write_log("1", 1, "", "a")
    command = [Path(sys.executable).with_name("staffride"), "open", ".", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            host, game, token = re.fullmatch(r"(.+)/games/(\w+)#token=(\w+)\n", server.stdout.readline()).groups()
            note = json.dumps({"at": 3, "kind": "note", "data": {"text": "Bold."}}).encode()
            headers = {
                "Authorization": f"Bearer {token}",
                "Content-Type": "application/json",
                "Idempotency-Key": "a" * 32,
            }
            with urlopen(Request(f"{host}/api/v1/games/{game}/commentary", note, headers)) as written:
                assert written.status == 201
        finally:
            server.terminate()


@pytest.fixture
def opened(monkeypatch):
    """Run ``open`` without its server, and give the game's id and the token in the address."""
    monkeypatch.setattr("service.server.serve", lambda host, port, ready: ready("http://here/"))
    return lambda words: re.findall(r"/games/(\w+)#token=(\w+)", run(f"open {words} --no-browser").stdout)[0]


def note(game, token, text):
    """Write a note, and give the words of all that the token then sees."""
    with closing(open_store()) as store:
        client, url = create_app(store, InlineDispatcher(store)).test_client(), f"/api/v1/games/{game}/commentary"
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": text.ljust(32, "x")}
        client.post(url, json={"at": 3, "kind": "note", "data": {"text": text}, "private": True}, headers=headers)
        return [one["data"]["text"] for one in client.get(url, headers=headers).json["remarks"]]


def test_opening_a_folder_again_extends_its_game_and_keeps_its_notes_and_addresses(opened):
    write_log("1", 1, "", "a")
    somebody_elses = imported()
    game, first = opened(". --title Ours --side Ann=Red")
    assert (game != somebody_elses, note(game, first, "Bold")) == (True, ["Bold"])
    write_log("2", 2, "a", "b")
    (again, second), (once_more, _) = opened(". --title Ours --side Ann=Red"), opened("2 game.vmod")
    assert (again, once_more, logs(game), logs(somebody_elses)) == (game, game, "1 2", "1")
    assert note(game, second, "Rash") == ["Bold", "Rash"]
    assert note(game, first, "Lost") == ["Bold", "Rash", "Lost"]
    for change in ("--order 2 --order 1", "--side Ann=Blue", "--title Theirs", "--public", "--merge Ann=Anne"):
        assert "give --new" in run(f"open . {change}", 2).stderr
    write_log("2", 3, "a", "c")  # Another game from the same first log.
    assert len({game, opened(".")[0], opened(". --new")[0], opened(". --reveal")[0]}) == 4
    assert logs(game) == "1 2"


def test_opening_a_longer_record_extends_its_game_though_it_has_secrets(opened):
    start = "Game: open-table\nSides: Red, Blue\n[position]\ndeck Cards: Ace, King\n"
    start += "[play]\nRed draw from Cards to hand\ndraw Ace\n"
    Path("game.txt").write_text(start)
    game, token = opened("game.txt")
    note(game, token, "Bold")
    Path("game.txt").write_text(start + "Blue say Well?\n")
    again, token = opened("game.txt")
    assert (again, entries(game)[-1].order, note(game, token, "Rash")) == (game, "say Well?", ["Bold", "Rash"])
    assert any(entry.seal for entry in entries(game))
    Path("game.txt").write_text(start)
    assert opened("game.txt")[0] != game
    Path("game.txt").write_text(start + "Blue say Well?\n")
    assert opened("game.txt")[0] == game
    Path("game.txt").write_text(start + "Blue say Oh.\n")
    assert opened("game.txt")[0] != game


def test_logs_that_move_pieces_too_often_in_all_are_refused_at_that_step(monkeypatch):
    write_log("1.vlog", 1, "", "ab")
    write_log("2.vlog", 2, "ab", "cde")
    monkeypatch.setattr("workers.importers.vassal.log.reading.MOST_PLACINGS", 3)
    assert "By step 2 of 2.vlog, pieces have moved" in run("import .", status=2).stderr
    monkeypatch.setattr("workers.importers.vassal.log.reading.MOST_PLACINGS", 5)
    assert across(imported()) == "abcde"
