"""Finding a cell in a table that an owner has copied from the base game."""

import re
from collections.abc import Mapping
from typing import Any

_NUMBER = r"([+-]?[0-9]{1,9})"
_BETWEEN = re.compile(rf"{_NUMBER}(?:-|to|\.\.){_NUMBER}")
_AT_LEAST = re.compile(rf"{_NUMBER}(?:\+|ormore)|(?:>=|≥){_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER}(?:-|orless)|(?:<=|≤){_NUMBER}")
_OR = re.compile(r",?(?:or|and)(?=[-+0-9<>≤≥])|[,/;&]")


def cell(table: Mapping[str, Mapping[str, Any]], row: str, column: str) -> str:
    """What the table has there, or nothing.

    A heading may cover several numbers: ``2-4``, ``12+``, ``<=1``, ``5,6``, ``5/6``, ``5 or 6``.
    """
    return str(_under(_under(table, row) or {}, column) or "")


def _under(headed: Mapping[str, Any], wanted: str) -> Any:
    found = {_squeezed(heading): value for heading, value in headed.items()}
    wanted = _squeezed(wanted)
    if wanted in found or not re.fullmatch(_NUMBER, wanted):
        return found.get(wanted)
    covering = [
        value for heading, value in found.items() if any(_covers(part, int(wanted)) for part in _OR.split(heading))
    ]
    # Where headings overlap, the players are asked: the referee does not pick one.
    return covering[0] if len(covering) == 1 else None


def _squeezed(heading: str) -> str:
    return "".join(heading.casefold().split())


def _covers(heading: str, number: int) -> bool:
    if re.fullmatch(_NUMBER, heading):
        return int(heading) == number
    if found := _BETWEEN.fullmatch(heading):
        return int(found[1]) <= number <= int(found[2])
    if found := _AT_LEAST.fullmatch(heading):
        return number >= int(found[1] or found[2])
    found = _AT_MOST.fullmatch(heading)
    return found is not None and number <= int(found[1] or found[2])
