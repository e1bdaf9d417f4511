"""The set-up, the counters' values and the tables, as grids to type into."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domain.games.red_beach_one import values
from domain.games.red_beach_one.options import STIFF_RESISTANCE
from domain.games.red_beach_one.rules.copying import GIVEN, counter_values, current, why_fixed
from domain.games.red_beach_one.rules.knowledge import last_odds, owners_table
from domain.games.red_beach_one.rules.procedure import Play, uses
from domain.games.red_beach_one.rules.waves import assemble_waves
from domain.games.red_beach_one.terms import INFANTRY
from domain.games.red_beach_one.values import Table, Value
from domain.prose import capitalised
from domain.tableside.forms import MOST_WORDS
from domain.tableside.waits import Question
from domain.view.aids import Cell, EntryGrid, GridRow
from domain.waiting import Parameter

_MOST_ITEMS = (MOST_WORDS - 1) // 7
"""An item has up to seven words, as ``strength of a battalion HQ is 1``."""
_ODDS = [f"{ratio}:1" for ratio in range(11)]
_MOST_MODIFIED = 3
_NOTES = {
    values.CRT.id: "A result is steps, then D, R and * for a tank loss: 1, 2D, R*. No effect is -. 0:1 is below even.",
    values.COASTAL.id: "A result is steps, a star or both: 1, *, 1*. No effect is -. Use your own headings.",
    values.TACTICAL.id: "By the modified roll, write none, assault, coordinated or other.",
}
_NAMING = "A company's strength brings in all the rifle companies, ready named."
_ANY = "Whatever you leave empty is asked for when it matters."

Rows = Mapping[tuple[str, str], Sequence[Value | None]]
"""The values of each row, by its id and label."""


def set_up(play: Play) -> EntryGrid:
    wanted = [one for one in values.SET_UP if one is not values.START or not uses(play, STIFF_RESISTANCE)]
    usual = () if _has_companies(play) else values.USUAL
    return _list(play, "The set-up", f"Copy these from your game. {_NAMING * bool(usual)}", [*wanted, *usual])


def grids(play: Play, question: Question) -> Iterator[EntryGrid]:
    """Those that have something left to type."""
    offered = [*(_table(play, one) for one in values.TABLES.values() if one is not values.FORT_FIRE), _counters(play)]
    if play.call.name == assemble_waves.__name__ and not question.remembered_as and not _has_companies(play):
        offered.append(_list(play, "The Marines' counters", _NAMING, values.USUAL))
    return (
        grid
        for grid in offered
        if any(cell and not cell.fixed for row in grid.rows for cell in row.cells) or grid.spare_columns
    )


def _has_companies(play: Play) -> bool:
    return any(unit.kind == INFANTRY for unit in play.state.units.values())


def _list(play: Play, title: str, note: str, listed: Sequence[Value]) -> EntryGrid:
    rows = {(one.key, one.parameter.label): [one] for one in listed}
    return replace(_grid(play, title, note, "{row} is {value}", [""], rows), open=True)


def _counters(play: Play) -> EntryGrid:
    by_unit: dict[str, list[Value | None]] = {}
    for name, value in counter_values(play.state):
        by_unit.setdefault(name, []).append(value)
    rows = {(name, name): [*own, None][:2] for name, own in sorted(by_unit.items())}
    note = "Give a counter's own values, where they differ from those usual for its kind."
    return _grid(play, "Counters", note, "{column} of {row} is {value}", ["strength", "steps"], rows)


def _table(play: Play, table: Table) -> EntryGrid:
    odds = list(dict.fromkeys(last_odds(play, table.id, column) for column in _ODDS))
    columns = table.columns or (odds if table is values.CRT else coastal_columns(play))
    rows = {(row, row): [table.cell(row, column) for column in columns] for row in table.rows or _rolls(play, table)}
    note = f"{_NOTES.get(table.id, '')} {_ANY} Cells can be pasted from a spreadsheet.".strip()
    spare = 4 if table is values.COASTAL and not owners_table(play, table.id) else 0
    title, item = capitalised(table.name.removeprefix("the ")), f"{table.id} {{row}} {{column}} is {{value}}"
    grid = _grid(play, title, note, item, columns, rows)
    return replace(grid, corner="" if table.rows else "Roll", parameters=[table.parameter], spare_columns=spare)


def _rolls(play: Play, table: Table) -> list[str]:
    """Until it is known how many dice are rolled, there are rows for one or two."""
    dice = current(play, table.dice) if table in values.UNKNOWN_DICE else "2"
    modified = _MOST_MODIFIED * (table is values.TACTICAL)
    return [str(roll) for roll in range(int(dice or 1) - modified, 6 * int(dice or 2) + modified + 1)]


def coastal_columns(play: Play) -> list[str]:
    """The headings of the Coastal Defense CRT that the referee has met."""
    owners = (heading for cells in owners_table(play, values.COASTAL.id).values() for heading in cells)
    declared = (key.split(" ", 2)[2] for key in play.state.known if key.startswith(f"{values.COASTAL.id} "))
    return list(dict.fromkeys([*owners, *declared]))


def _grid(play: Play, title: str, note: str, item: str, columns: Sequence[str], rows: Rows) -> EntryGrid:
    # A grid sends each kind of parameter once, and a cell is labelled by its row and column.
    kinds: dict[Parameter, int] = {}

    def cell(value: Value) -> Cell:
        kind = kinds.setdefault(replace(value.parameter, label="", likely=()), len(kinds))
        return Cell(kind, current(play, value), fixed=bool(why_fixed(play, value)))

    lines = [GridRow(*named, [cell(one) if one else None for one in row]) for named, row in rows.items()]
    return EntryGrid(title, note, f"{GIVEN} {{items}}", item, _MOST_ITEMS, list(kinds), columns, lines)
