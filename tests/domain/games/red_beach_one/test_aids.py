"""What the page is offered: each key and each drop must be an order that the referee can read."""

from tests.domain.games.red_beach_one.island import Island, ashore
from tests.domain.games.red_beach_one.test_copying import USUAL, bare


def aids(table):
    return table.match.rules.aids(table.state)


def keys(table):
    return [key.order for pad in aids(table).keypads for key in pad.keys]


def test_a_stack_is_dragged_to_the_hexes_around_it_but_for_the_sea():
    [tray] = aids(ashore({"3214": "E/2 HQ-2/2"})).trays
    assert list(tray.groups[0].pieces) == ["E/2", "HQ-2/2"]
    assert tray.drops == {
        "3114": ["activate 3214", "enter 3114"],
        "3314": ["activate 3214", "enter 3314"],
        "3215": ["activate 3214", "attack 3215"],
    }


def test_only_support_that_would_be_taken_has_a_key():
    island = ashore({"3214": "E/2 HQ-2/2", "3114": "E/8 HQ-2/8"}).do("activate 3214", "attack 3215", "support air")
    assert keys(island) == ["support destroyer", "support engineer", "support HQ-2/2"]


def test_what_an_owner_has_supplied_is_neither_painted_nor_typed():
    offered = aids(Island())
    assert "3214" in offered.brush.fixed
    assert [grid.title for grid in offered.grids] == ["Tactical Table", "Counters"]  # Its files leave gaps in these.


def test_a_player_who_skipped_the_counters_at_the_set_up_is_offered_them_with_the_waves():
    assert [grid.title for grid in aids(bare()).grids if grid.open] == ["The Marines' counters"]
    assert not [grid for grid in aids(bare(USUAL)).grids if grid.open]


def test_every_cell_of_every_grid_can_be_given_as_many_at_once_as_it_says():
    table = bare(USUAL, "given coastal 1 A is -")
    for grid in aids(table).grids:
        items = [
            grid.item.format(row=row.id, column=column, value=(grid.parameters[cell.parameter].choices or "1")[-1])
            for row in grid.rows
            for column, cell in zip(grid.columns, row.cells, strict=True)
            if cell
        ]
        for start in range(0, len(items), grid.most):
            table.play(grid.order.format(items="; ".join(items[start : start + grid.most])))
    assert all(cell.value for grid in aids(table).grids for row in grid.rows for cell in row.cells if cell)
