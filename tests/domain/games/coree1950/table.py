"""Plays short typed records, so that a test of a rule reads like a player's own example."""

from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

import pytest

from replay.log.codec import ruling_of
from replay.projection.fold import WholeLog, match_at
from workers.importers.record import transcribe

allows = pytest.mark.allows
"""Marks a test of what the rules that it names permit or bring about."""
limits = pytest.mark.limits
"""Marks a test of what they forbid, or of a case just past their boundary."""


@dataclass
class Played:
    entries: list

    @cached_property
    def match(self):
        return match_at(WholeLog(self.entries), len(self.entries))

    @cached_property
    def summary(self):
        return self.match.summary()

    def at(self, piece):
        return self.summary.pieces[piece].at

    def marks(self, piece):
        return list(self.summary.pieces[piece].marks)

    def isolated(self, piece):
        return "isolated" in self.match.presenter.scene(self.match.state).summary.pieces[piece].marks

    def rulings(self, kind):
        return [ruling_of(entry) for entry in self.entries if entry.ruling and entry.ruling["kind"] == kind]

    @property
    def combat(self):
        return self.rulings("combat")[-1]

    @property
    def shifts(self):
        """The last combat's column shifts, by reason."""
        shifts = {}
        for modifier in self.combat.modifiers:
            shifts[modifier.reason] = shifts.get(modifier.reason, 0) + modifier.by
        return shifts

    @property
    def orders(self):
        """The legal orders of the seat that the game waits for."""
        return [choice.order for choice in self.match.choices(self.match.awaited())]


def _transcribe(position, orders, headers, data):
    lines = ["Game: coree1950", *(f"{key.title()}: {value}" for key, value in headers.items())]
    if position:
        lines += ["[position]", dedent(position).strip()]
    text = "\n".join([*lines, "[play]", dedent(orders).strip()])
    return transcribe(text.encode(), {name: file.encode() for name, file in (data or {}).items()}), text


def play(position="", orders="", *, data=None, **headers):
    """The game after ``orders``, all of which must be legal. ``headers`` are such as ``scenario`` and ``options``."""
    transcript, _ = _transcribe(position, orders, headers, data)
    assert transcript.error is None, str(transcript.error)
    return Played(transcript.archive.entries)


def refused(position="", orders="", *, data=None, **headers):
    """The rule that refuses the last of ``orders``. Those before it must be legal."""
    transcript, text = _transcribe(position, orders, headers, data)
    assert transcript.error is not None, "every order was accepted"
    assert transcript.error.line == len(text.splitlines()), str(transcript.error)
    return transcript.error.rule
