"""A table-side game played in memory, one typed line at a time."""

from importlib import import_module
from pathlib import Path
from textwrap import dedent

import pytest

from config.games import load_data
from domain.errors import Refusal
from domain.game import Setup
from domain.match import Edition, Match
from domain.seating.disputes.motions import read_motion
from domain.seating.disputes.remedies import grant
from domain.seating.state import SeatingFact
from domain.waiting import Decision
from replay.log.codec import plain
from tests.support.paths import ROOT

allows = pytest.mark.allows
"""Marks a test of what the rules that it names permit or bring about."""
limits = pytest.mark.limits
"""Marks a test of what they forbid, or of a case just past their boundary."""


class Table:
    def __init__(self, game, *, options=None, readings=None, files=None, data=None, scenario=None):
        """``files`` are an owner's, as text by name. ``data`` stands in for all the game's data."""
        about = game.about
        if data is None:
            data = load_data(about.id, {name: text.encode() for name, text in (files or {}).items()})
        chosen, selected = about.choose(options or {}), about.select(readings or {})
        setup = Setup(about.id, about.scenario(scenario), about.rules_version, data, selected, chosen)
        self.match = Match.before_play(Edition(game, setup))
        self.events = []
        self._remember(self.match.rules.open())

    def _remember(self, events):
        for event in events:
            plain(event)
            self.match.apply_all([event])
            if not isinstance(event.fact, SeatingFact):
                assert event.fact.name in self.match.edition.game.facts
                assert self.match.caption(event.fact, event.ruling).text
        self.events += events

    def _judge(self, line):
        first, _, rest = line.partition(" ")
        if first == "correct":
            return self.match.rules.correct(self.state, rest)
        if first == "adopt":
            return grant(self.match, read_motion(line), self.match.seats, past=None)
        if first in self.match.seats:
            return self.match.decide(first, rest).events
        waiting = self.waiting
        return self.match.decide(waiting.seat if isinstance(waiting, Decision) else None, line).events

    def play(self, lines):
        """Each line is an order (after its seat, if that is not the awaited one), a throw, ``correct`` or ``adopt``."""
        for line in filter(None, map(str.strip, dedent(lines).splitlines())):
            self._remember(self._judge(line))
        return self

    def refusal(self, line):
        with pytest.raises(Refusal) as raised:
            self._judge(line)
        return raised.value

    def refused(self, line):
        """The rule that refuses the line."""
        return self.refusal(line).rule

    def rulings(self, kind):
        """Public and secret alike."""
        every = (ruling for event in self.events for ruling in (event.ruling, event.secret and event.secret.ruling))
        return [ruling for ruling in every if ruling and ruling.kind == kind]

    def said(self, kind):
        """The captions of the public rulings of a kind."""
        events = (event for event in self.events if event.ruling and event.ruling.kind == kind)
        return [self.match.caption(event.fact, event.ruling).text for event in events]

    def sheet(self, title):
        """Its rows, as lists of cells."""
        return next([list(row.cells) for row in one.rows] for one in self.match.scene().sheets if one.title == title)

    def asked(self, seat=None):
        """The awaited decision as a seat, by default its own, is shown it."""
        seat = seat or self.waiting.seat
        return self.match.asked(self.waiting, seat, self.match.choices(seat))

    def shown(self, verb, seat=None):
        """The last prompt or aside with that first word that the seat is shown, if any."""
        asked = self.asked(seat)
        return {prompt.verb: prompt for prompt in (*asked.asides, *asked.prompts)}.get(verb)

    @property
    def state(self):
        return self.match.state

    @property
    def waiting(self):
        return self.match.waiting()


def marked(test_file, kind):
    """The rules named by ``allows`` or ``limits`` marks in the folder of a test file, and in the folders below it."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in Path(test_file).parent.rglob("test_*.py"))
    tests = (test for path in paths for test in vars(import_module(".".join(path.parts))).values())
    marks = (mark for test in tests if callable(test) for mark in getattr(test, "pytestmark", []))
    return {rule for mark in marks if mark.name == kind for rule in mark.args}
