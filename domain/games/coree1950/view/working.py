"""A recorded ruling, laid out in the order in which a player would work it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from domain.games.coree1950.data import Data
from domain.games.coree1950.rules.combat.odds import BASE_COLUMNS, OVERRUN, RESULTS
from domain.rulings import Ruling, total
from domain.view.board import Grid
from domain.view.workings import Cell, Figure, Working

CRT = "combat"
RATIOS = {column: f"{ratio.numerator}:{ratio.denominator}" for ratio, column in BASE_COLUMNS.items()}
BEFORE_MODIFIERS = ("die", "dice", "base", "was")
LABELS = {"op": "OP", "vp NO": "NO's VP", "vp SU": "SU's VP"}
CAUSES = dict.fromkeys(("isolated", "attacker isolated", "defender isolated"), "isolated")
"""The mark that an input or a modifier is about, by the name that it is stored under."""


def tables(data: Data) -> dict[str, Grid]:
    rows = [str(die) for die, _ in enumerate(data.crt, 1)]
    columns = [str(column) for column, _ in enumerate(data.crt[0])]
    return {CRT: Grid("Combat table", "die", rows, "column", columns, data.crt, RESULTS)}


def working(data: Data, ruling: Ruling) -> Working:
    names = [*(one.name for one in ruling.inputs), *(one.reason for one in ruling.modifiers)]
    return replace(_laid_out(data, ruling), causes={name: CAUSES[name] for name in names if name in CAUSES})


def _laid_out(data: Data, ruling: Ruling) -> Working:
    if ruling.kind == "combat":
        return _overrun(ruling) if ruling.values["column"] is None else _combat(data, ruling)
    figures = {name: _figure(name, value) for name, value in ruling.values.items() if value is not None}
    opening = [figures.pop(name) for name in BEFORE_MODIFIERS if name in figures]
    return Working(opening, [figure for name, figure in figures.items() if name not in ("unit", "seat", "nation")])


def _figure(name: str, value: object) -> Figure:
    words = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return Figure(LABELS.get(name, name.capitalize()), words)


def _strengths(ruling: Ruling) -> Iterator[Figure]:
    for given in ruling.inputs:
        if given.name in ("attack", "defence"):
            yield Figure(given.name.capitalize(), str(given.value), given.rule, "", given.pieces, given.areas)


def as_stated(ruling: Ruling) -> str:
    """Like ``RE on column 7``, for a combat whose result was stated."""
    result, column = ruling.values["result"], ruling.values["stated column"]
    return f"{result}{'' if column is None else f' on column {column}'}"


def _results(ruling: Ruling, how: str) -> Iterator[Figure]:
    judged = ruling.values.get("judged", ruling.values["result"])
    yield Figure("Result", judged, "8.2", f"{RESULTS[judged]}, {how}")
    if "judged" in ruling.values:
        yield Figure("Stated", as_stated(ruling), "8.2", "the players' own result, from which play goes on")


def _overrun(ruling: Ruling) -> Working:
    ratio = Figure("Ratio", f"{OVERRUN}:1", "8.1", "or better, so an overrun")
    return Working([*_strengths(ruling), ratio], list(_results(ruling, "without a roll")))


def _combat(data: Data, ruling: Ruling) -> Working:
    base, column, die = (ruling.values[name] for name in ("base", "column", "die"))
    shift = total(ruling.modifiers)
    sum_shown = f"{base} \N{MINUS SIGN} {-shift}" if shift < 0 else f"{base} + {shift}"
    counts = Counter(row[column] for row in data.crt)
    return Working(
        opening=[*_strengths(ruling), Figure("Ratio", RATIOS[base], "8.1", f"starts on column {base}")],
        closing=[
            Figure("Column", str(column), "8.1", sum_shown + ", kept to the table's edge" * (base + shift != column)),
            *_results(ruling, f"on a roll of {die}"),
        ],
        cell=Cell(CRT, str(die), str(column), str(base)),
        chances={result: counts[result] for result in RESULTS if counts[result]},
        out_of=len(data.crt),
    )
