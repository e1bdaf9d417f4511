"""Naming, finding and snapping the points of a surface."""

from dataclasses import replace

import msgspec
import pytest

from domain.view.places import Axis, Grid, Layout, NamedPoint, Numbering, Places, Sheet, Zone

FLAT = Grid("flat", 30, 30, 52, 60, Numbering())
TOWNS = Layout(points=[NamedPoint("Caen", 50, 50), NamedPoint("Bayeux", 150, 50)])
CRESCENT = Zone(
    "Bay", [(0, 0), (100, 0), (100, 20), (20, 20), (20, 80), (100, 80), (100, 100), (0, 100)], layout=Layout()
)


def on(layout, **more):
    return Places([Sheet(100, 200, 600, 500, layout, **more)])


@pytest.mark.parametrize(
    ("grid", "name", "point"),
    [
        (FLAT, "0203", (182, 380)),
        (replace(FLAT, numbering=Numbering(staggered=True)), "0203", (182, 320)),
        (Grid("pointed", 30, 30, 60, 52, Numbering()), "0302", (280, 282)),
        (Grid("square", 25, 25, 50, 50, Numbering(Axis(0, letters=True), Axis(8, True, 1))), "E4", (325, 425)),
    ],
)
def test_a_cell_is_named_found_and_snapped_to(grid, name, point):
    places, (x, y) = on(Layout(grid)), point
    assert places.name_at(x + 9, y - 9) == name
    assert places.snap(x + 9, y - 9) == places.find(name.lower()) == point


def test_a_point_in_a_hexs_corner_snaps_to_that_hex():
    assert on(Layout(FLAT)).snap(130 + 32, 230) == (130, 230)


def test_named_points_turn_with_their_sheet():
    places = on(TOWNS, upside_down=True)
    assert places.find("caen") == places.snap(640, 690) == (650, 650)
    assert places.name_at(500, 600) == "Bayeux"


def test_a_zone_is_found_inside_itself_and_does_not_snap_to_the_sheets_grid():
    places = on(Layout(FLAT), zones=[CRESCENT])
    assert places.find("Bay") == (110, 250)
    assert places.snap(105, 205) == (105, 205)
    assert places.name_at(182, 260) == "0201"


def test_what_is_off_the_sheet_has_no_place():
    places = on(Layout(FLAT))
    assert (places.name_at(0, 0), places.snap(0, 0), places.find("9999"), places.find("")) == ("", (0, 0), None, None)


def test_places_read_back_from_json():
    places = msgspec.json.decode(msgspec.json.encode(on(Layout(FLAT), zones=[CRESCENT])), type=Places)
    assert [places.name_at(105, 205), places.name_at(182, 380)] == ["Bay", "0203"]
