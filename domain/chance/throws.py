"""Rolls and draws as facts: declared by a player, or proved by a link of the dice chain."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from domain.chance.proofs import pick
from domain.errors import Refusal, Unreadable, Untimely, did_you_mean
from domain.seating.state import Drawn, Rolled, Seating, StatedRoll
from domain.spelling import spelt_as, with_zeros
from domain.waiting import Choice, Draw, Roll

MOST_DICE, MOST_SIDES = 20, 100
_DICE = re.compile(r"([0-9]{0,3})d([0-9]{1,3})", re.IGNORECASE)
_COPY = re.compile(r" \([0-9]+\)$")
_MOST_LISTED = 1296
_STATED = re.compile(r"(.*?) gave (\w{1,20})(?:,?(?: on| in)? col(?:umn|\.)? ([0-9o]{1,3}))?", re.IGNORECASE)
_ASKS_TO_DRAW = re.compile(r"([0-9]+ )?from .*")


def is_throw(order: str) -> bool:
    """Whether an order gives the outcome of a throw. ``roll … for PURPOSE`` and ``draw from PILE`` only ask for one."""
    verb, *words = order.casefold().split() or [""]
    if verb == "draw":
        return not _ASKS_TO_DRAW.fullmatch(" ".join(words))
    return verb == "roll" and "for" not in words


def states_result(order: str) -> bool:
    """Whether an order is a roll that also says what the players' table made of it: ``roll 4 gave RE``."""
    verb, *words = order.casefold().split() or [""]
    return verb == "roll" and "gave" in words and is_throw(order)


def dice_in(typed: str, rule: str) -> tuple[int, int]:
    """How many dice, and of how many sides, a word like ``2d6`` asks for."""
    found = _DICE.fullmatch(typed)
    dice, sides = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    if not (1 <= dice <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        hint = f"Write them like 2d6: up to {MOST_DICE} dice, with from 2 to {MOST_SIDES} sides."
        raise Refusal(rule, f"The dice cannot be '{typed}'.", hint)
    return dice, sides


def example(chance: Roll | Draw) -> str:
    """What the game waits for, and how to write it."""
    if isinstance(chance, Draw):
        # What is left to draw would betray what the others hold.
        what = "what was drawn" if chance.secret else f"one of {', '.join(chance.among)}"
        return f"a draw for {chance.purpose}: write 'draw' and {what}"
    dice = "one die" if chance.dice == 1 else f"{chance.dice} dice"
    return f"{dice} for {chance.purpose}: write it like 'roll{' 3' * chance.dice}'"


def declared(chance: Roll | Draw, order: str) -> Rolled | Drawn:
    """The throw that a player typed. Raises ``Untimely`` if it is not one that could have come up."""
    if isinstance(chance, Roll) and states_result(order):
        return _stated(chance, order)
    verb, *words = order.split() or [""]
    hint = ""
    if isinstance(chance, Roll) and verb.casefold() == "roll":
        faces = {str(face): face for face in range(1, chance.sides + 1)}
        words = [with_zeros(word) for word in words]
        if len(words) == chance.dice and all(word in faces for word in words):
            return _rolled(chance, [faces[word] for word in words])
        hint = f"Each face is from 1 to {chance.sides}."
    if isinstance(chance, Draw) and verb.casefold() == "draw":
        named = " ".join(words)
        if drawn := _one_called(named, sorted([*chance.among, *chance.hidden])):
            return _drawn(chance if drawn in chance.among else replace(chance, among=(*chance.among, drawn)), drawn)
        hint = "" if chance.secret else did_you_mean(named, chance.among)
    raise Untimely(chance.rule, f"Found '{order}', but the game is waiting for {example(chance)}.", hint)


def _stated(roll: Roll, order: str) -> StatedRoll:
    parts = _STATED.fullmatch(" ".join(order.split()))
    if parts is None or states_result(parts[1]):
        hint = "Write it like 'roll 4 gave RE', or 'roll 4 gave RE on column 7'."
        raise Unreadable("That is not how a roll's result is stated.", hint)
    column = int(with_zeros(parts[3])) if parts[3] else None
    return StatedRoll(**vars(declared(roll, parts[1])), result=parts[2].upper(), column=column)


def _one_called(named: str, possible: Sequence[str]) -> str | None:
    """What a declared draw means. Of things that differ only by a number in brackets, the bare name takes the first."""
    bare = {_COPY.sub("", one): one for one in reversed(possible)}
    return spelt_as(named, possible) or bare.get(spelt_as(named, bare) or "")


def proved(chance: Roll | Draw, seating: Seating, link: str) -> Rolled | Drawn:
    """The throw that ``link`` gives: the next link of the dice chain or, for a secret throw, that link's leaf."""
    number = seating.throws + 1
    throw: Rolled | Drawn
    if isinstance(chance, Roll):
        throw = _rolled(chance, [value + 1 for value in pick(link, number, seating.entropy, chance.sides, chance.dice)])
    else:
        throw = _drawn(chance, chance.among[pick(link, number, seating.entropy, len(chance.among))[0]])
    return replace(throw, link=link, number=number)


def answered_by(throw: Rolled | Drawn) -> Roll | Draw:
    """The roll or draw that a throw claims to answer. Only the audit checks that the game was waiting for it."""
    if isinstance(throw, Drawn):
        return Draw(throw.seat, throw.rule, throw.purpose, tuple(throw.among))
    return Roll(throw.seat, throw.rule, throw.purpose, len(throw.faces), throw.sides)


def every_throw(chance: Roll | Draw) -> list[Choice]:
    if isinstance(chance, Draw):
        return [Choice(f"draw {one}", one) for one in dict.fromkeys(chance.among)]
    if chance.sides**chance.dice > _MOST_LISTED:
        return []
    throws = product(range(1, chance.sides + 1), repeat=chance.dice)
    return [Choice(_rolled(chance, faces).order, " and ".join(map(str, faces))) for faces in throws]


def _rolled(roll: Roll, faces: Sequence[int]) -> Rolled:
    return Rolled(seat=roll.seat, rule=roll.rule, purpose=roll.purpose, faces=list(faces), sides=roll.sides)


def _drawn(draw: Draw, drawn: str) -> Drawn:
    return Drawn(seat=draw.seat, rule=draw.rule, purpose=draw.purpose, drawn=drawn, among=list(draw.among))
