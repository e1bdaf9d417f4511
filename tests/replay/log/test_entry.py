"""An entry's stored line, and the slim reading of it."""

import json

import pytest

from domain.games import GAMES, game_named
from replay.log.entry import Entry, Seal
from replay.log.slim_entry import SlimEntries, SlimEntry
from replay.projection.fold import live_line

JOINED = {"seat": "NO", "player": "North", "entropy": "e"}


def entry(position=1, type="joined", version=1, data=JOINED, **more):
    return Entry(position=position, type=type, version=version, author="NO", time=None, data=data, hash="h", **more)


def slim(*entries, seats=None, game="coree1950"):
    return SlimEntries(game_named(game), [one.line() for one in entries], seats)


def test_a_line_spells_each_value_as_the_standard_library_does():
    text = "".join(map(chr, [*range(0x300), 0x2028, 0xFEFF, 0xFFFF, 0x1F3B2]))
    nested = {"z": [1e16, 1e-7, 0.1, 10**30], "a": {"y": text, "b": None}}
    whole = entry(order=text, waived=[text], data=nested, ruling=nested, seal=Seal(["NO"], "c"), secret=nested)
    values = (
        f'"{name}":{json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)}'
        for name, value in whole.fields().items()
    )
    assert whole.line().decode() == "{" + ",".join(values) + "}"


@pytest.mark.parametrize("game", GAMES)
def test_an_ordinary_line_is_read_straight_into_its_fact(game):
    [read] = slim(entry(order="join"), game=game)
    assert isinstance(read, SlimEntry)
    assert (read.position, read.type, read.order, read.fact.player) == (1, "joined", "join", "North")


def test_any_other_line_is_read_whole_and_keeps_only_its_readers_secret():
    sealed = entry(seal=Seal(["NO"], "c"), secret={"salt": "s"})
    others = [entry(version=2), entry(type="unheard-of"), entry(data={"seat": 1}), entry(type="rewound"), sealed]
    assert list(slim(*others)) == list(slim(*others, seats=["NO"])) == others
    assert [read.secret for read in slim(sealed, seats=["SU"])] == [None]


@pytest.mark.parametrize("after", [0, 999_999_990])
def test_stored_lines_give_the_live_line_through_a_rewind_of_a_rewind(after):
    rewinds = {4: 1, 6: 3, 9: 7}
    log = [
        entry(after + at, "rewound", data={"to": after + rewinds[at]}) if at in rewinds else entry(after + at)
        for at in range(1, 11)
    ]
    live = {after + at for at in (1, 2, 3, 6, 7, 9, 10)}
    assert live_line(slim(*log), after) == live_line(log, after) == (live, after)
    assert live_line(slim(*log[4:]), after + 4) == ({after + at for at in (6, 7, 9, 10)}, after + 3)
