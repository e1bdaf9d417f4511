"""One game at one position: its seating, its state, and the judging that is common to all games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from domain.assumptions import Lookup
from domain.chance import throws
from domain.errors import OutOfTurn, Refusal, Unreadable, Untimely, UnusableInput
from domain.events import Event, Fact
from domain.game import Game, Rules, Setup, TakesAsides, TakesStatedRolls, TypesValues
from domain.rulings import Ruling
from domain.seating import standing_orders
from domain.seating.captions import seating_caption
from domain.seating.disputes.facts import Allowed, Rewound
from domain.seating.state import Drawn, Rolled, Seating, SeatingFact, StatedRoll, Throw
from domain.view.captions import Caption
from domain.view.guides import Briefs
from domain.view.presenter import Presenter, ShowsChanges
from domain.view.scene import Scene, Summary
from domain.view.surfaces import Change
from domain.waiting import Choice, Decision, Draw, Waiting


@dataclass(frozen=True)
class Edition:
    """A game with the setup that it was pinned to. It never changes, so any number of matches can share it."""

    game: Game[Any]
    setup: Setup
    _adopted: dict[frozenset[tuple[str, str]], "Edition"] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def rules(self) -> Rules[Any]:
        return self.game.rules(self.setup)

    @cached_property
    def presenter(self) -> Presenter[Any]:
        return self.game.presenter(self.setup)

    @cached_property
    def data(self) -> Mapping[str, Any]:
        """The values in force: those pinned, and over them any that a typed position gives."""
        return self.game.data_in_force(self.setup) if isinstance(self.game, TypesValues) else self.setup.data

    @cached_property
    def seats(self) -> tuple[str, ...]:
        """A game with no seats of its own has the ``sides`` that its data names. An import has none."""
        return self.game.about.seats_for(self.setup.options) or tuple(map(str, self.setup.data.get("sides", ())))

    @cached_property
    def shows_changes(self) -> bool:
        """Whether it has a tabletop. Asking a protocol is slow, so it is asked once."""
        return isinstance(self.presenter, ShowsChanges)

    @property
    def playable(self) -> bool:
        return bool(self.seats)

    def check_playable(self) -> None:
        if not self.playable:
            raise UnusableInput(
                "This game was played elsewhere and takes no orders, so it cannot be forked, resumed or rewound. "
                "'staffride import --into' adds the next log, and 'Play on from here' makes a table to play at."
            )

    def adopting(self, readings: Mapping[str, str]) -> "Edition":
        """This edition with some of its readings changed."""
        if not readings:
            return self
        key = frozenset(readings.items())
        if key not in self._adopted:
            self._adopted[key] = Edition(self.game, replace(self.setup, readings={**self.setup.readings, **readings}))
        return self._adopted[key]


@dataclass(frozen=True, slots=True)
class Step:
    """An order or a throw, in its standard spelling, and all that follows from it until the game waits again."""

    order: str
    events: list[Event]


@dataclass
class Match:
    """A game in play: ``state`` is the game's own, and ``seating`` holds the players, the dice and the disputes."""

    edition: Edition
    state: Any
    seating: Seating = field(default_factory=Seating)
    position: int = 0

    @classmethod
    def before_play(cls, edition: Edition) -> "Match":
        return cls(edition, edition.game.state_type())

    def copy(self) -> "Match":
        """A match to try something on. A state that can copy itself does so faster than ``deepcopy``."""
        state = self.state.copy() if hasattr(self.state, "copy") else deepcopy(self.state)
        return replace(self, state=state, seating=deepcopy(self.seating))

    @property
    def rules(self) -> Rules[Any]:
        return self.edition.adopting(self.seating.business.readings).rules

    @property
    def presenter(self) -> Presenter[Any]:
        return self.edition.adopting(self.seating.business.readings).presenter

    @property
    def readings(self) -> Mapping[str, str]:
        """The choice now in force for each selectable reading."""
        return {**self.edition.game.about.select({}), **self.edition.setup.readings, **self.seating.business.readings}

    @property
    def seats(self) -> tuple[str, ...]:
        return self.edition.seats

    def apply(
        self,
        fact: Fact[Any],
        secret: Fact[Any] | None = None,
        opens_step: bool = False,
        state_at: Callable[[int], Any] | None = None,
    ) -> None:
        """Move on by one event: its fact, and its secret if that is open. No rule is consulted.

        ``opens_step`` says that the event is the first of an order or a throw. ``state_at`` gives the state that a
        rewind goes back to; a caller that skips the dropped events itself leaves it out.
        """
        of_seating = isinstance(fact, SeatingFact)
        fact.apply(self.seating if of_seating else self.state)
        if opens_step and (not of_seating or isinstance(fact, Throw | Allowed | Rewound)):
            self.seating.business.lapse_rewinds()
        if secret is not None:
            secret.apply(self.seating if isinstance(secret, SeatingFact) else self.state)
        if state_at and isinstance(fact, Rewound):
            self.state = state_at(fact.to)
        self.position += 1

    def apply_all(self, events: Iterable[Event]) -> None:
        """Move on by events that are in no log, with their secrets open."""
        for event in events:
            self.apply(event.fact, event.secret.fact if event.secret else None)

    def summary(self) -> Summary:
        return self._concluded(self.edition.game.summary(self.state))

    def scene(self) -> Scene:
        scene = self.presenter.scene(self.state)
        return replace(scene, summary=self._concluded(scene.summary))

    def _concluded(self, summary: Summary) -> Summary:
        conclusion = self.seating.business.conclusion
        return replace(summary, result=conclusion, victory="") if conclusion else summary

    def caption(self, fact: Fact[Any], ruling: Ruling | None) -> Caption:
        if isinstance(fact, SeatingFact):
            return seating_caption(fact, self.edition.game.about)
        return self.presenter.caption(fact, ruling)

    def change(self, fact: Fact[Any]) -> Change | None:
        """What an event does to the tabletop, if the game has one. A rewind has no change of its own."""
        if isinstance(fact, SeatingFact) or not self.edition.shows_changes:
            return None
        return cast(ShowsChanges, self.presenter).change(fact)

    def waiting(self) -> Waiting:
        return None if self.seating.business.conclusion else self.rules.waiting(self.state)

    def awaited(self) -> str | None:
        """A seat, ``dice``, or nobody."""
        waiting = self.waiting()
        if isinstance(waiting, Decision):
            return waiting.seat
        return "dice" if waiting else None

    def choices(self, seat: str) -> list[Choice]:
        """What ``seat`` may do now. Each is accepted by ``decide``."""
        waiting = None if self.seating.business.pause else self.waiting()
        if isinstance(waiting, Decision):
            return self.rules.choices(self.state) if waiting.seat == seat else []
        if waiting and self.seating.dice == "declared" and waiting.seat in (seat, None):
            return throws.every_throw(waiting)
        return []

    def asked(self, decision: Decision, seat: str, choices: Sequence[Choice]) -> Decision:
        """The awaited decision as ``seat`` is shown it, given its ``choices``. It is for nobody else's eyes."""
        rules = self.rules
        return rules.brief(self.state, decision, seat, choices) if isinstance(rules, Briefs) else decision

    def forced(self) -> str | None:
        """The next order or draw, if there is only one that could be given."""
        waiting = self.waiting()
        if isinstance(waiting, Draw) and len(waiting.among) == 1:
            return f"draw {waiting.among[0]}"
        return waiting.forced if isinstance(waiting, Decision) else None

    @property
    def standing_policy(self) -> standing_orders.StandingOrderPolicy | None:
        game = self.edition.game
        return game.standing_policy(self.rules) if isinstance(game, standing_orders.TakesStandingOrders) else None

    def standing_order(self) -> str | None:
        """The awaited seat's answer, if its standing orders give one."""
        if not any(self.seating.standing.values()) or self.seating.business.pause:
            return None
        text, standing_policy = self.seating.standing.get(self.awaited() or ""), self.standing_policy
        return standing_policy.answer(self.state, text) if text and standing_policy else None

    def change_standing(self, seat: str | None, text: str) -> Step:
        """Judge a seat's new standing orders, which it may give at any time. No text clears them."""
        if seat is None or seat not in self.seats:
            raise OutOfTurn(standing_orders.VERB, "Only a seat has standing orders.")
        if (standing_policy := self.standing_policy) is None:
            raise Refusal(standing_orders.VERB, f"{self.edition.game.about.title} has no standing orders.")
        if self.summary().result:
            raise Untimely("sequence", "The game is over, so it takes no more orders.")
        return Step(standing_orders.VERB, [standing_orders.sealed(seat, text and standing_policy.spell(text))])

    def decide(self, seat: str | None, order: str, waive: frozenset[str] = frozenset()) -> Step:
        """Judge an order or a declared throw. ``seat`` is ``None`` for a throw that names nobody."""
        waiting = self.waiting()
        if waiting is None:
            raise Untimely("sequence", "The game is over, so it takes no more orders.")
        if isinstance(waiting, Decision):
            return self._answer(waiting, seat, order, waive)
        if not self.edition.game.about.has.rules and seat != waiting.seat and (step := self._aside(seat, order, waive)):
            return step  # With no sequence of play, one seat's throw does not hold up the other.
        throw = throws.declared(waiting, order)
        if seat and waiting.seat not in (seat, None):
            raise OutOfTurn(waiting.rule, f"It is for {waiting.seat}, not {seat}, to throw for {waiting.purpose}.")
        return self._as_stated(throw) if isinstance(throw, StatedRoll) else self.resolve(throw)

    def _as_stated(self, roll: StatedRoll) -> Step:
        rules = self.rules
        if not isinstance(rules, TakesStatedRolls):
            raise Unreadable("In this game a roll cannot state its result.", "Leave out 'gave' and what follows it.")
        events = rules.resolve_stated(self.state, roll.faces, Lookup(roll.result, roll.column))
        return Step(roll.order, [Event(roll), *events])

    def resolve(self, throw: Rolled | Drawn) -> Step:
        outcome = throw.faces if isinstance(throw, Rolled) else throw.drawn
        return Step(throw.order, [Event(throw), *self.rules.resolve(self.state, outcome)])

    def _aside(self, seat: str | None, order: str, waive: frozenset[str]) -> Step | None:
        rules = self.rules
        if seat is None or seat not in self.seats or not isinstance(rules, TakesAsides):
            return None
        events = rules.aside(self.state, seat, order, waive)
        return None if events is None else Step(rules.spell(order), events)

    def _answer(self, decision: Decision, seat: str | None, order: str, waive: frozenset[str]) -> Step:
        waiting_for = f"The game is waiting for {decision.seat}: {decision.question}"
        if decision.asides and (step := self._aside(seat, order, waive)):
            return step
        if seat != decision.seat:
            found = f"It is not {seat}'s turn." if seat else f"Found '{order}', but no roll or draw is due."
            raise OutOfTurn(decision.rule, found, waiting_for)
        if throws.is_throw(order):
            raise Untimely(decision.rule, f"Found '{order}', but no roll or draw is due.", waiting_for)
        order = self.rules.spell(order)
        return Step(order, self.rules.decide(self.state, order, waive))
