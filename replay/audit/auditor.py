"""Judges each step of a log again, against the recorded state before it and with the recorded dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from config.games import differences
from domain.errors import StaffrideError
from domain.events import Fact
from domain.match import Edition, Match
from domain.owners_map import with_values
from domain.seating.disputes.facts import OLD_RULES, BusinessFact, Verdict
from domain.seating.disputes.state import UMPIRE
from domain.seating.registry import SECRET_THROWS
from domain.seating.state import Created, TokenReplaced
from domain.waiting import Draw, Roll
from replay.audit.findings import is_import, review
from replay.audit.rejudge import rejudge
from replay.audit.report import Audit, BusinessItem, Difference, Dropped, Pinned, ruling_view
from replay.audit.standing_orders import check_standing, hides_play
from replay.log.entry import Entry
from replay.log.verify import BrokenLog, verify
from replay.projection.dropped import dropped
from replay.projection.sealed import hides_throw
from replay.projection.untrusted import blaming, in_words, replayed_steps, usable_edition
from replay.views.captions import stored_ruling
from replay.views.failure import Failure

_OLD_RULES_REMARK = (
    "Verdicts that were given under the table's rules of release 0.2.0 or earlier are judged by those rules."
)


def audit(log: Sequence[Entry], data: Mapping[str, Any] | None = None) -> Audit:
    """Audit a log, with ``data`` if given and else with its pinned data. What is wrong is reported, not raised."""
    report = Audit()
    try:
        sound = _sound_part(log, report)
        if is_import(sound):
            report.heading = f"{sound[0].data.get('title', '')} (played elsewhere, with no rules to judge it by)"
            report.review = review(sound)
        elif sound:
            _Auditor(sound, report, data).run()
    except StaffrideError as error:
        report.error = report.error or Failure.of(error)
    return report


def _sound_part(log: Sequence[Entry], report: Audit) -> Sequence[Entry]:
    try:
        report.remarks += verify(log).remarks
    except BrokenLog as broken:
        report.error = Failure.of(broken)
        return log[: broken.position - 1]
    return log


@dataclass
class _Auditor:
    log: Sequence[Entry]
    report: Audit
    data: Mapping[str, Any] | None
    lacks_secrets: bool = False
    """A secret has been withheld, so the replayed state lacks something that the referee knew."""
    unjoined: set[str] = field(default_factory=set)
    """The seats that gave an order without having joined."""
    dealt_early: set[str] = field(default_factory=set)
    """The seats that were dealt a secret while another could still hold their token."""

    @cached_property
    def taken_back(self) -> set[int]:
        return dropped(self.log)

    def run(self) -> None:
        pinned = usable_edition(self.log[0])
        judging = pinned if self.data is None else Edition(pinned.game, with_values(pinned.setup, self.data))
        self._note_setup(pinned)
        for step, match, applying in replayed_steps(self.log, pinned):
            with blaming(step[0].position, "the step that begins here cannot be read"):
                self._judge(step, replace(match, edition=judging))
            for entry, fact, _ in applying:
                with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
                    self._list(entry, fact, match)
        self._note_shut_seals(match)

    def _judge(self, step: Sequence[Entry], before: Match) -> None:
        self._note_order(step[0], before)
        check_standing(step[0], before, self.report)
        self._note_early_secrets(step, before)
        found = _misplaced(step[0], before) if hides_throw(step[0]) else self._differences(step, before)
        withheld = any(map(hides_play, step))
        if (found and self.lacks_secrets) or (withheld and not found):
            self.report.unchecked += [entry.position for entry in step]
            self.lacks_secrets = True
        else:
            self.report.differences += found

    def _differences(self, step: Sequence[Entry], before: Match) -> list[Difference]:
        rejudged = rejudge(self.log, step, before)
        if step[-1] is self.log[-1] and rejudged.is_cut_short():
            if self.report.error is None:
                self.report.remarks.append(
                    f"The log stops at position {step[-1].position}, before all that follows from position "
                    f"{step[0].position}. It agrees with the rules as far as it goes, so it was probably cut short."
                )
            return []
        return rejudged.differences

    def _list(self, entry: Entry, fact: Fact[Any], match: Match) -> None:
        about = match.edition.game.about
        if isinstance(fact, Created):
            start = "a typed position" if fact.position is not None else f"scenario {fact.scenario}"
            self.report.heading = f"{fact.title or about.title} ({fact.game}, {start}, {fact.dice} dice)"
        is_dropped = entry.position in self.taken_back
        if isinstance(fact, BusinessFact):
            caption = match.caption(fact, None)
            self.report.business.append(BusinessItem(entry.position, caption.kind, caption.text, is_dropped))
            old = isinstance(fact, Verdict) and entry.version == OLD_RULES
            if old and _OLD_RULES_REMARK not in self.report.remarks:
                self.report.remarks.append(_OLD_RULES_REMARK)
        elif is_dropped and entry.order:
            self.report.dropped.append(Dropped(entry.position, entry.author, entry.order))
        if isinstance(fact, TokenReplaced) and fact.holder == UMPIRE and fact.by in match.seats:
            self.report.remarks.append(f"{fact.by} drew the umpire's invitation, at position {entry.position}.")
        if stored_ruling(entry) is not None:
            view = ruling_view(entry, fact, match)
            self.report.rulings.append({**view, "dropped": is_dropped})
            for reading in about.readings:
                if (choice := view["readings"].get(reading.id)) in reading.choices:
                    meaning = f"({about.glossary.label(reading.rule)}). {reading.question} {reading.choices[choice]}"
                    self.report.meanings[f"{reading.id} = {choice}"] = meaning

    def _note_order(self, first: Entry, before: Match) -> None:
        if first.order is None:
            return
        self.report.steps += 1
        if first.waived:
            waived = before.edition.game.about.glossary.cite_all(first.waived)
            self.report.remarks.append(f"At position {first.position} '{first.order}' had {waived} waived.")
        seat, seating = first.author, before.seating
        known = seat in seating.entropy or seat in seating.bots or seat in self.unjoined
        invited = seating.business.umpire if seat == UMPIRE else seating.dice == "server" and seat in before.seats
        if invited and not first.forced and not known:
            self.unjoined.add(seat)
            issued = "drew its invitation" if seat == UMPIRE else "created the game"
            self.report.remarks.append(
                f"{seat} acted without having joined, first at position {first.position}. "
                f"Whoever {issued} could have given such orders."
            )

    def _note_early_secrets(self, step: Sequence[Entry], before: Match) -> None:
        if step[0].type not in SECRET_THROWS or step[0].time is None:
            return
        holders = {seat for entry in step if entry.seal for seat in entry.seal.seats}
        for seat in sorted(holders - {*before.seating.entropy, *before.seating.bots, *self.dealt_early}):
            self.dealt_early.add(seat)
            self.report.remarks.append(
                f"{seat} was dealt a secret before joining, first at position {step[0].position}. "
                "Whoever created the game could have read it."
            )

    def _note_shut_seals(self, last: Match) -> None:
        """Remark on secrets withheld from a finished game, since one would make every later difference unchecked."""
        inherited = (last.seating.parent or {}).get("position", 0)
        shut = [entry.position for entry in self.log[inherited:] if hides_play(entry)]
        if shut and last.summary().result:
            self.report.remarks.append(
                f"The game is over, which opens every seal, yet this copy withholds {len(shut)}, first at position "
                f"{shut[0]}. Ask for the whole archive before you trust the steps that are unchecked."
            )

    def _note_setup(self, pinned: Edition) -> None:
        setup, about, remarks = pinned.setup, pinned.game.about, self.report.remarks
        if self.data is not None:
            remarks.append("The game was judged with the data given, in place of the data that it was played with.")
        if setup.rules_version != about.rules_version:
            remarks.append(f"Played under rules version {setup.rules_version}, judged under {about.rules_version}.")
        for reading in about.readings:
            if (choice := setup.readings.get(reading.id, reading.default)) != reading.default:
                remarks.append(f"The reading {reading.id} is '{choice}'; the default is '{reading.default}'.")
        try:
            unlike = differences(setup.game, pinned.data) if about.has.rules else []
        except Exception as fault:  # The pinned data came from outside, and may have any shape.
            remarks.append(f"The pinned data could not be compared with a bundled set ({in_words(fault)}).")
        else:
            self.report.pinned = [Pinned(one.what, one.bundled, one.pinned, one.source) for one in unlike]


def _misplaced(throw: Entry, before: Match) -> list[Difference]:
    """A difference if the game did not call for this withheld throw. Nothing more about it can be checked."""
    waiting, recorded = before.waiting(), (throw.data["seat"], throw.data["rule"], throw.data["purpose"])
    if (
        isinstance(waiting, Roll | Draw)
        and waiting.secret
        and (waiting.seat, waiting.rule, waiting.purpose) == recorded
    ):
        return []
    return [Difference(throw.position, "order", throw.order, "no such secret throw is due")]
