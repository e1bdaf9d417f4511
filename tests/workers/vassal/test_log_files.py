import random
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO

import pytest

from domain.errors import UnusableInput
from tests.support.vassal_logs import ANN, HAND, HERE, ROSTER, THERE, module, read, unit
from workers.importers.vassal import files, writing
from workers.importers.vassal.files import Kind, kind_of
from workers.importers.vassal.log import read_log, reading
from workers.importers.vassal.module import Module
from workers.importers.vassal.splitting import chain, commands, split, tokens

TEXT = f"begin_save\x1b{unit('a')}\x1bend_save\x1bLOG\tCHAT<Zoë> - hi\x1bLOG\t-/a".encode()
LOG = writing.log_file([unit("a")], [["-/a"]], "Skirmish", datetime(2024, 3, 9, tzinfo=UTC))


def opened(content):
    return read_log(BytesIO(content), Module(), False, "turn.vlog")


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (LOG, Kind.LOG),
        (TEXT, Kind.LOG),
        (writing.module_file("Skirmish", [], {}), Kind.MODULE),
        (writing.zipped({"buildFile": b"<?xml version='1.0'?><VASSAL.build.module.ModuleExtension/>"}), Kind.EXTENSION),
        (writing.zipped({"turn.vlog": LOG}), Kind.ZIP),
        (b"Game: coree", None),
    ],
    ids=range(6),
)
def test_a_file_is_known_by_its_content(content, kind):
    assert kind_of(BytesIO(content), "file") == kind


@pytest.mark.parametrize(
    "content", [TEXT, b"!VCSK00" + TEXT.hex().encode(), writing.zipped({"savedGame": TEXT})], ids=range(3)
)
def test_old_containers_read_alike(content):
    log = opened(content)
    assert (list(log.opening.spots), log.closing.spots, log.steps[0].player) == (["a"], {}, "Zoë")


def test_a_log_gives_its_date_and_its_modules_name():
    assert (opened(LOG).saved, opened(LOG).module_name) == ("2024-03-09T00:00:00Z", "Skirmish")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LOG[:-30], "cut short"),
        (TEXT[:30], "cut short"),
        (b"!VCSK00abc", "cut short"),
        (writing.zipped({"savedGame": b"!VOXZ123"}), "!VOXZ"),
        (b"begin_save\x1b\x1e12:x\x1bend_save", "length-prefixed"),
        (b"begin_save\x1b+/a/clone;\tdelete;\tpiece;/\t\tnull;0;0\x1bend_save", "flat trait chains"),
        (TEXT + b"\\" * 5000, "too deep"),
        (b"Dear Bob", "not a VASSAL save or log"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_refused_by_name(content, cause):
    with pytest.raises(UnusableInput, match=rf"turn\.vlog .*{cause}"):
        opened(content)


def test_a_log_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_TABLE", 1)
    assert len(read([], ["CHATa", "CHATb"]).steps) == 1
    with pytest.raises(UnusableInput, match="more than 1 steps"):
        opened(TEXT)
    monkeypatch.setattr(files, "MOST_TEXT", 20)
    with pytest.raises(UnusableInput, match="MB of text"):
        opened(LOG)


def test_splitting_undoes_joining_at_every_depth():
    dice = random.Random(1)
    for _ in range(2000):
        parts = ["".join(dice.choices("ab;\t\\'", k=dice.randrange(5))) for _ in range(dice.randint(1, 5))]
        joined, nested = writing.join(";", *parts), parts[-1].replace("\t", "").strip("'")
        assert split(joined, ";") == list(tokens(joined, ";")) == parts
        links = [*parts[:-1], nested]
        for link in reversed(parts[:-1]):
            nested = writing.join("\t", link, nested)
        assert chain(nested) == links


def test_nested_commands_come_out_in_order():
    assert list(commands("a\x1bb\\\x1bc\\\\\x1bnull\x1b\x1b'd'")) == ["a", "b", "c", "d"]


def test_a_damaged_file_is_read_or_refused():
    dice = random.Random(2)
    for _ in range(400):
        content = bytearray(LOG)
        content[dice.randrange(len(content))] = dice.randrange(256)
        with suppress(UnusableInput):
            kind_of(BytesIO(content), "turn.vlog")
            assert opened(content).name == "turn.vlog"


def test_mangled_commands_are_skipped_and_the_steps_still_add_up_to_the_end():
    dice, art = random.Random(3), module()
    traits = [("label;;;9", "$A$"), writing.layer("L", "back.png", "x+", active=True), ("rotate;6", "2")]
    traits += [("calcProp;A;{L_Level * 2}", ""), writing.mask("back.png", "?", None), ("hide;", "null")]
    pool = [
        *(unit(piece, *dice.sample(traits, 3)) for piece in "abcd"),
        *(writing.move(piece, to, HERE, ANN, dice.choice("abs")) for piece in "abcsk" for to in (HERE, THERE, HAND)),
        *(writing.stack("s", HERE, "ab"), writing.deck("k", "Draw", THERE, "cd"), "D/s/Field;10;20;c/null;0;0;a"),
        *("-/a", "-/s", "-/k", "D/b/1\t1\\\t1\\\\\tRed;1;1", writing.boards("Field", "Wide"), writing.turn(1, 1)),
        *(writing.roll("Ann", "2d6", 3, 4), "SHOW_RESULTS\tFire\t1", *ROSTER),
    ]

    def mangled(command):
        at = dice.randrange(len(command))
        junk = dice.choice(["", "/", ";", "\\", "'", "-", "null", "99999999999", "{", "$"])
        return command if dice.random() < 0.6 else command[:at] + junk + command[at + dice.randrange(9) :]

    for game in range(150):
        steps = [[mangled(command) for command in dice.choices(pool, k=3)] for _ in range(15)]
        with suppress(UnusableInput):
            log = read(pool[:4], *steps, reveal=bool(game % 2), using=art)
            for step in log.steps:
                log.opening.apply(step.change)
            assert log.opening == log.closing
            assert log.closing.faces.keys() == log.closing.spots.keys()
