"""Plays the example's logs. The moves are random and follow no rules, and the talk is model-written.

The logs have what real ones have: a piece that moved between two logs, a log that the next one went back on, undone
rolls, a roll that was typed, and cards that stay in a hand.
"""

from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import dist
from pathlib import Path
from random import Random

from examples.vassal.components import (
    CARD_BACK,
    CARDS,
    DIE,
    MAP,
    NAME,
    RESERVES,
    Components,
    Unit,
    hand_of,
    image_of,
)
from workers.importers.vassal import writing
from workers.importers.vassal.writing import Trait, Where

LOGS, STEPS, PIECES = 7, 210, 60
FIRST_DAY = datetime(2025, 1, 4, 18, tzinfo=UTC)
ABANDONED, AFTER_A_GAP, WITH_A_TYPED_ROLL = 2, 1, 3
"""Which logs, counted from 0."""
DECK_AT = (MAP, 100, 130)
HAND = 2
PREFACE = "This example was played by a script that knows no rules. All the talk in it is model-written."
ATTACKS = ("{unit} attacks {target} at {place}.", "Trying {place} with {unit}.", "{unit} goes in against {target}.")
LOSSES = ("That turns {target} over.", "{target} takes a loss at {place}.")
FAILURES = ("No effect.", "{target} holds {place}.", "Not this time.")

Step = list[str]


@dataclass
class Example:
    """The files, with what the script knows of them, to check an import against."""

    module: Path
    logs: list[Path] = field(default_factory=list)
    rolls: Counter[str] = field(default_factory=Counter)
    """By player, those that stand: not undone, and not in the abandoned log."""
    end: dict[str, Where] = field(default_factory=dict)
    """Where each counter ends, by id."""
    secret_cards: list[str] = field(default_factory=list)
    """Those that never leave a hand or the deck."""


def write_example(folder: Path, *, logs: int = LOGS, steps: int = STEPS, pieces: int = PIECES) -> Example:
    """The same numbers always give the same game. A log has at least the dozen or so steps that it is there to show."""
    components = Components(pieces)
    folder.mkdir(parents=True, exist_ok=True)
    example = Example(folder / "example.vmod")
    example.module.write_bytes(components.file())
    script = _Script(components)
    for index in range(logs):
        if index == AFTER_A_GAP:
            script.march()
        before = deepcopy(script.table)
        opening = script.opening()
        played = script.play(index, steps * (index + 1) // logs - steps * index // logs)
        example.logs.append(folder / f"example-{index + 1:02}.vlog")
        example.logs[-1].write_bytes(writing.log_file(opening, played, NAME, FIRST_DAY + timedelta(days=2 * index)))
        if index == ABANDONED:
            script.table = before
    table = script.table
    example.rolls = table.rolls
    example.end = {piece: table.where[piece] for piece in script.units}
    example.secret_cards = [name for piece, name in script.cards.items() if piece not in table.shown]
    return example


@dataclass
class _Table:
    where: dict[str, Where]
    piles: defaultdict[Where, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Each from the bottom up."""
    reduced: set[str] = field(default_factory=set)
    shown: set[str] = field(default_factory=set)
    rolls: Counter[str] = field(default_factory=Counter)
    player_turns: int = 0


class _Script:
    def __init__(self, components: Components) -> None:
        self._components, self._random = components, Random(1950)
        self._sides = list(components.sides.values())
        self.units: dict[str, Unit] = {str(1000 + index): unit for index, unit in enumerate(components.units)}
        self.cards = {str(100 + index): name for index, name in enumerate(CARDS)}
        hands = [(hand_of(side), 100 + 140 * place, 120) for side in self._sides for place in range(HAND)]
        cards = dict.fromkeys(self.cards, DECK_AT) | dict(zip(self.cards, hands, strict=False))
        self.table = _Table({piece: unit.start for piece, unit in self.units.items()} | cards)
        for piece, where in self.table.where.items():
            self.table.piles[where].append(piece)
        self._armies = {
            side: [piece for piece, unit in self.units.items() if unit.side == side] for side in self._sides
        }

    @property
    def _side(self) -> str:
        return self._sides[self.table.player_turns % len(self._sides)]

    def opening(self) -> list[str]:
        piles = {where: members for where, members in self.table.piles.items() if members}
        return [
            *(writing.add(piece, *self._traits(piece)) for piece in self.table.where),
            writing.deck("1", "Events", DECK_AT, piles.pop(DECK_AT)),
            *(writing.stack(f"9{members[0]}0", where, members) for where, members in piles.items()),
            *(writing.boards(name, name) for name in (MAP, RESERVES)),
            *(writing.boards(hand_of(side), "Hand") for side in self._sides),
            *(writing.player(_password(side), _player(side), side) for side in self._sides),
            self._turn(),
        ]

    def play(self, index: int, count: int) -> list[Step]:
        """One side's turn."""
        steps = [self._say(PREFACE)] if index == 0 else []
        if index == ABANDONED + 1:
            steps.append(self._say("I am playing this turn again from the start. Please ignore my last log."))
        if index == WITH_A_TYPED_ROLL:
            steps.append(self._say(f"*** {DIE} = 6 *** <{_player(self._side)}>"))
            steps.append(self._say("I typed that line by hand. It is no roll."))
        if index < len(self._sides):
            steps.append(self._play_card())
        steps += [self.march() for _ in range(3)]
        if index % 3 == 0:
            rolled = writing.roll(_player(self._side), DIE, self._random.randint(1, 6))
            steps += [
                [rolled],
                writing.undo(rolled),
                self._say("I rolled before naming the attack, so I took it back."),
            ]
        steps += self._attack()
        while len(steps) < count - 1:
            has_room = len(steps) < count - 6
            steps += self._attack() if has_room and self._random.random() < 0.12 else [self.march()]
        self.table.player_turns += 1
        return [*steps, [self._turn()]]

    def march(self) -> Step:
        """A unit steps towards an enemy, or comes from the reserves to join a friend."""
        where, (friends, enemies) = self.table.where, self._forces()
        piece = self._random.choice(self._armies[self._side])
        start, held, goal = where[piece], {where[enemy] for enemy in enemies}, where[self._random.choice(enemies)]
        free = [place for place in self._components.neighbours.get(start, ()) if place not in held]
        to = min(free, key=lambda place: dist(place[1:], goal[1:]), default=where[self._random.choice(friends)])
        names = self._components.names
        return [
            self._move(piece, to),
            writing.report(f"{self.units[piece].name} moves {names.get(start, RESERVES)} -> {names[to]}"),
        ]

    def _attack(self) -> list[Step]:
        where, (friends, enemies) = self.table.where, self._forces()
        target = self._random.choice(enemies)
        unit = min(friends, key=lambda friend: dist(where[friend][1:], where[target][1:]))
        target = min(enemies, key=lambda enemy: dist(where[enemy][1:], where[unit][1:]))
        words = {
            "unit": self.units[unit].name,
            "target": self.units[target].name,
            "place": self._components.names[where[target]],
        }
        die = self._random.randint(1, 6)
        self.table.rolls[_player(self._side)] += 1
        steps = [self._say(self._random.choice(ATTACKS).format(**words)), [writing.roll(_player(self._side), DIE, die)]]
        if die < 4 or target in self.table.reduced:
            return [*steps, self._say(self._random.choice(FAILURES).format(**words))]
        whole = self._traits(target)
        self.table.reduced.add(target)
        flip = writing.change(target, self._traits(target), whole)
        return [*steps, self._say(self._random.choice(LOSSES).format(**words)), [flip]]

    def _play_card(self) -> Step:
        card = next(card for card in self.cards if self.table.where[card][0] == hand_of(self._side))
        self.table.shown.add(card)
        to = (MAP, DECK_AT[1], DECK_AT[2] + 190 * len(self.table.shown))
        return [self._move(card, to), writing.report(f"{_player(self._side)} plays {self.cards[card]}")]

    def _forces(self) -> tuple[list[str], list[str]]:
        """The top unit of each stack on the map: those of the side whose turn it is, and the rest."""
        side, on_map = self._side, [pile[-1] for place in self._components.names if (pile := self.table.piles[place])]
        return (
            [piece for piece in on_map if self.units[piece].side == side],
            [piece for piece in on_map if self.units[piece].side != side],
        )

    def _move(self, piece: str, to: Where) -> str:
        start, piles = self.table.where[piece], self.table.piles
        piles[start].remove(piece)
        under = piles[to][-1] if piles[to] else "null"
        piles[to].append(piece)
        self.table.where[piece] = to
        return writing.move(piece, to, start, _password(self._side), under)

    def _traits(self, piece: str) -> list[Trait]:
        where = self.table.where[piece]
        if name := self.cards.get(piece):
            return [writing.mask(CARD_BACK, "Event card", None), writing.basic(name, image_of(name), where)]
        name = self.units[piece].name
        back = writing.layer("Step", image_of(f"{name}-back"), "+ (reduced)", active=piece in self.table.reduced)
        return [back, writing.basic(name, image_of(name), where)]

    def _turn(self) -> str:
        turns, phase = divmod(self.table.player_turns, len(self._sides))
        return writing.turn(turns + 1, phase)

    def _say(self, text: str) -> Step:
        return [writing.talk(_player(self._side), text)]


def _player(side: str) -> str:
    return f"{side} bot"


def _password(side: str) -> str:
    return f"SECRET-{side}"
