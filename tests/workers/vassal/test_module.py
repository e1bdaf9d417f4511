"""Reading a module's build file. Expected names are worked out by hand from VASSAL's way of numbering."""

from io import BytesIO
from xml.etree.ElementTree import Element, tostring
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import UnusableInput
from tests.workers.vassal.test_module_art import raster
from workers.importers.vassal.module import Module, Placement
from workers.importers.vassal.writing import board, map_of, module_file, part, zipped


def opened(*parts, images=None, extensions=()):
    return Module.open(BytesIO(module_file("Test", parts, images or {})), [BytesIO(one) for one in extensions])


def places(*grid):
    return opened(map_of("Map", board("A", *grid, width=400, height=300))).surface("Map").places


def hexes(sideways=False, **numbering):
    return part("HexGrid", part("HexGridNumbering", **numbering), x0=10, y0=20, dx=40, dy=50, sideways=sideways)


def squares(**numbering):
    return part("SquareGrid", part("SquareGridNumbering", **numbering), x0=25, y0=125, dx=50, dy=50)


@pytest.mark.parametrize(
    ("grid", "point", "name"),
    [
        (hexes(), (10, 20), "0101"),
        (hexes(), (50, 45), "0202"),
        (hexes(stagger=False), (50, 45), "0201"),
        (hexes(hDescend=True), (90, 70), "0702"),
        (hexes(vDescend=True), (50, 45), "0208"),
        (hexes(sideways=True), (95, 50), "0203"),
        (hexes(sideways=True, hDescend=True), (95, 50), "0207"),
        (hexes(hType="A", hOff=25, vLeading=0, first="V", sep="."), (90, 20), "1.BB"),
        (hexes(locationFormat="$row$/$column$"), (90, 20), "01/03"),
        (hexes(locationFormat="{Runtime.exec()}"), (90, 20), "0301"),
        (squares(), (75, 175), "0202"),
        (squares(), (75, 75), "0201"),
        (squares(vOff=0), (75, 25), "02-01"),
        (part("HexGrid"), (75, 25), "offboard"),
    ],
)
def test_a_grid_names_a_point(grid, point, name):
    assert places(grid).name_at(*point) == name


def test_a_zone_uses_its_own_grid_or_the_boards():
    towns = part("RegionGrid", part("Region", name="Ayr", originx=0, originy=0), part("Region", name="Ely", originx=90))
    both = "$name$ $gridLocation$"
    zoned = part(
        "ZonedGrid",
        hexes(),
        part("Zone", towns, name="Isle", path="0,0;100,0;100,50;0,50", locationFormat=both),
        part("Zone", name="Moor", path="0,0;100,0;100,99;0,99", locationFormat=both, useParentGrid=True),
    )
    names = [places(zoned).name_at(*point) for point in [(80, 10), (10, 70), (10, 120), (400, 0)]]
    assert names == ["Isle Ely", "Moor 0102", "0103", "offboard"]


def test_boards_lie_side_by_side_inside_the_edge_and_may_be_reversed():
    boards = board("A", width=100, height=80, color="0,51,102"), board("B", hexes(), width=400, height=300)
    chart = map_of("Map", *boards, edgeWidth=5, edgeHeight=7)
    chart.append(part("DrawPile", name="Events", owningBoard="B", x=1, y=2))
    module = opened(chart)
    chosen = [Placement("A"), Placement("B", 1, 0, True), Placement("A", 0, 1), Placement("Lost", 2, 0)]
    surface = module.surface("Map0", chosen)
    assert (surface.name, surface.width, surface.height) == ("Map", 510, 314)
    assert [(one.x, one.y, one.upside_down) for one in surface.layers] == [
        (5, 7, False),
        (105, 7, True),
        (5, 87, False),
    ]
    assert surface.layers[0].colour == "#003366"
    assert [surface.places.name_at(*point) for point in [(495, 287), (106, 9)]] == ["0101", "Events"]
    assert module.skipped == {"boards that the module lacks": 1}


def test_hands_are_private_in_folders_and_under_a_modules_own_class():
    module = opened(
        part("folder.ModuleSubFolder", map_of("Hand", kind="PlayerHand", side="Red,Solo")),
        map_of("Screen", kind="custom.Screen", side="Blue", useBoards="Map"),
        map_of("Shown", kind="PrivateMap", side="Blue", visible=True),
        map_of("Map", board("A")),
    )
    assert [one.name for one in module.definition.maps if one.private] == ["Hand", "Screen"]
    assert module.map("Hand").owners == ("Red", "Solo")
    assert module.surface("Screen").width == 500


def test_an_extension_adds_boards_and_maps():
    root = Element("VASSAL.build.module.ModuleExtension", name="More")
    target = "VASSAL.build.module.Map:Map/VASSAL.build.module.map.BoardPicker"
    root.append(part("ExtensionElement", board("B", width=70), target=target))
    root.append(part("ExtensionElement", map_of("Hand", kind="PlayerHand"), target=""))
    module = opened(map_of("Other"), map_of("Map", board("A")), extensions=[zipped({"buildFile": tostring(root)})])
    assert module.surface("Map", [Placement("B")]).width == 70
    assert module.map("Hand").private


def test_the_kept_form_gives_the_same_module_and_holds_no_password():
    slot = part("PieceSlot")
    slot.text = "+/null/obs;;back\tpiece;;;;A/SECRET\tnull;0;0"
    parts = [map_of("Map", board("A", hexes())), slot, part("DiceButton", name="d10", nDice=1, nSides=10)]
    module = opened(*parts, images={"old.vsav": b"PLAYER\tSECRET"})
    with ZipFile(BytesIO(module.kept())) as kept:
        assert [name for name in kept.namelist() if b"SECRET" in kept.read(name)] == []
    again = Module.from_kept(module.kept())
    assert again.definition.dice[0].sides == 10
    assert again.surface("Map").places.name_at(50, 45) == "0202"
    assert again.kept() == module.kept()


def test_with_no_module_a_map_is_plain():
    module = Module()
    assert (module.surface("Main").layers, module.image("a.png"), module.skipped) == ([], None, {})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (module_file("Test", [], {})[:60], "cut short"),
        (zipped({"readme": b""}), "no buildFile"),
        (zipped({"buildFile": b"<a><b></a>"}), "not well-formed"),
        (zipped({"buildFile": b'<!DOCTYPE a [<!ENTITY x "y"><!ENTITY z "&x;&x;">]><a>&z;</a>'}), "entities"),
        (zipped({"buildFile": b"<a>" * 500 + b"</a>" * 500}), "nested"),
        (zipped({"buildFile": b"<a/>" * 1_000_001}), "tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_module_is_refused_by_name(content, reason):
    with pytest.raises(UnusableInput, match=f"^game.vmod .*{reason}"):
        Module.open(BytesIO(content), name="game.vmod")


@pytest.mark.parametrize(("declared", "reason"), [(3 * 10**9, "unpacks"), (10**8, "64 MB"), (5, "damaged")])
def test_an_entry_is_held_to_its_declared_size(declared, reason):
    content = bytearray(zipped({"buildFile": b"<a>" + b" " * 1000 + b"</a>"}))
    size_at = content.index(b"PK\1\2") + 24
    content[size_at : size_at + 4] = declared.to_bytes(4, "little")
    with pytest.raises(UnusableInput, match=reason):
        Module.open(BytesIO(content))


ATTRIBUTES = "dx dy x0 width height path hOff hLeading hType color originx locationFormat edgeWidth list sep"
VALUES = st.sampled_from(["", "0", "-1", "nan", "1e999", "999999", "A", "true", "1,2;3", "{row", "$", "\\"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(ATTRIBUTES.split()), VALUES))
def test_any_attributes_give_a_map_that_names_its_points(values):
    zoned = part("ZonedGrid", hexes(), part("Zone", squares(), path="0,0;9,0;0,9"))
    chart = map_of("Map", board("A", zoned))
    for element in chart.iter():
        element.attrib |= values
    surface = opened(chart).surface("Map")
    assert surface.width > 0
    assert all(len(surface.places.name_at(x, x)) < 100_000 for x in (1, 50))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_a_damaged_byte_is_refused_or_harmless(data):
    content = bytearray(module_file("Test", [map_of("Map", board("A", image="a.png"))], {"a.png": b"x"}))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        module = Module.open(BytesIO(content))
    except UnusableInput:
        return
    assert Module.from_kept(module.kept()).surface("Map").width == 500


def test_a_padded_picture_is_kept_compressed_and_images_too_large_to_keep_are_refused(monkeypatch):
    module = opened(images={"padded.png": raster() + bytes(1_000_000)})
    assert len(module.kept()) < 10_000
    assert Module.from_kept(module.kept()).image("padded.png").width == 20
    monkeypatch.setattr("workers.importers.vassal.module.module.MOST_PACKED", 100)
    with pytest.raises(UnusableInput, match="its images take more than"):
        module.kept()
