"""The variants of an attack: which units of the stack engage (8), and what support is spent on it (8.1 C, 10.1.3)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from domain.errors import Refusal
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.combat.attack import able_to_attack
from domain.games.coree1950.rules.combat.forecast import SUPPORTS, wasted
from domain.games.coree1950.situation import Situation
from domain.waiting import Switch

Declare = Callable[[str], Situation]
"""Gives the situation just after an attack's order, before its die. Raises ``Refusal``."""


def switches(before: Situation, order: Order, declare: Declare) -> Iterator[Switch]:
    """A switch for each unit of a stack, and for each support that is open and can change the result."""
    combat = declare(order.text).combat
    able = sorted(able_to_attack(before, combat.origin, combat.kind), key=before.strength, reverse=True)
    engaged, spent = list(combat.attackers), [word for word in SUPPORTS if word in order.keywords]

    def written(units: list[str], supports: list[str]) -> str:
        named = ["with", *units] if len(units) < len(able) else []
        return " ".join([order.verb, *order.zones, *named, *supports])

    def useful(units: list[str], supports: list[str]) -> list[str]:
        kept: list[str] = []
        for word in supports:
            if _helps(declare, written(units, [*kept, word])):
                kept.append(word)
        return kept

    for unit in able if len(able) > 1 else ():
        units = [other for other in able if (other in engaged) != (other == unit)]
        switch = Switch(f"{unit} {before.strength(unit)}-{before.quality(unit)}", unit in engaged, order.text)
        if barred := _objection(declare, written(units, [])) if units else "One unit at least must attack.":
            yield replace(switch, barred=barred)
        else:
            yield replace(switch, order=written(units, useful(units, spent)))
    for word, name in SUPPORTS.items():
        supports = [other for other in SUPPORTS if (other in spent) != (other == word)]
        if word in spent or _helps(declare, written(engaged, supports)):
            yield Switch(f"With {name}", word in spent, written(engaged, supports))


def _objection(declare: Declare, order: str) -> str:
    try:
        declare(order)
    except Refusal as refusal:
        return refusal.reason
    return ""


def _helps(declare: Declare, order: str) -> bool:
    return not _objection(declare, order) and not wasted(declare(order))
