"""A report's maps and its loop, measured on what is drawn."""

import re
from base64 import b64encode
from dataclasses import replace
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image, ImageChops, ImageFont

from domain.view.captions import Arrow
from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.diagram import Marks, diagram, loop
from replay.diagram.lettering import FONTS
from replay.diagram.surface import Painter, Window
from replay.document import Map
from replay.export.formats import export
from replay.views.state import checked_match
from tests.replay.dossier.cut_off import OPENING, log_of
from tests.support.small_table import Table
from workers.importers.record import transcribe

SVG = "{http://www.w3.org/2000/svg}"
POINTS = 166 / 25.4 * 72
"""The width of a page's text."""
EXAMPLES = ["rulebook-example", "korean-war", "ocs-korea", "pacific-storm", "red-beach-one"]


@cache
def report(name):
    return build(transcribe(files("examples").joinpath(f"{name}.txt").read_bytes(), None).archive, ReportOptions())


@pytest.fixture(scope="module")
def position():
    match = checked_match(log_of(OPENING))
    return match.presenter.board(), match.scene().summary


def layer(svg, name):
    return svg.find(f".//*[@id='{name}']")


def placed(group):
    return map(float, re.findall(r"-?[\d.]+", group.get("transform")))


def names(svg):
    """Each name with its box, by the font's own measure."""
    for group in layer(svg, "names").findall(f"{SVG}g"):
        text, face = group[0], "DejaVuSans-Bold.ttf" if group.get("font-weight") == "bold" else "DejaVuSans.ttf"
        share, x, y = float(group.get("font-size")) / 100, float(text.get("x")), float(text.get("y"))
        box = ImageFont.truetype(FONTS / face, 100).getbbox(text.text, anchor="ms")
        yield text.text, tuple(start + share * edge for start, edge in zip((x, y, x, y), box, strict=True))


def counters(svg):
    places = map(placed, layer(svg, "counters").findall(f"{SVG}g"))
    return [(x, y, x + 100 * scale, y + 100 * scale) for x, y, scale in places]


def overlap(one, other):
    return all(min(one[axis + 2], other[axis + 2]) > max(one[axis], other[axis]) for axis in (0, 1))


def type_sizes(element, size=0.0, scale=1.0):
    size = float(element.get("font-size", size))
    scale *= float(found[1]) if (found := re.search(r"scale\((.+?)\)", element.get("transform", ""))) else 1
    if element.tag == f"{SVG}text":
        yield size * scale
    for child in element:
        yield from type_sizes(child, size, scale)


def check(svg):
    width, height = float(svg.get("width")), float(layer(svg, "key")[0].get("y"))
    boxes = [box for _, box in names(svg)]
    assert float(svg.get("height")) / width < 180 / 166, "The page would shrink it."
    assert min(type_sizes(svg)) * POINTS / width >= 6
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert not any(overlap(name, counter) for name in boxes for counter in counters(svg))
    for left, top, right, bottom in (*boxes, *counters(svg)):
        assert -0.5 < left < right < width + 0.5
        assert -0.5 < top < bottom < height + 0.5


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_map_of_a_report_is_shaded_keyed_and_legible(name):
    maps = [fromstring(block.svg) for block in report(name).blocks if isinstance(block, Map)]
    assert maps
    for svg in maps:
        check(svg)
        assert len(layer(svg, "held")), "It is an empty grid."
        key = "".join(layer(svg, "key").itertext())
        assert re.search("(Held|Occupied) by", key)
        counters = [title.text.split(", ") for title in layer(svg, "counters").iterfind(".//{*}title")]
        assert all(mark.casefold() in key.casefold() for _, *marks in counters for mark in marks)


@pytest.mark.parametrize("target", ["57", "86", "54", "28", "96"])
def test_a_place_attacked_from_all_sides_is_named_over_the_arrows(position, target):
    board, summary = position
    near = [area for border in board.borders if target in border.areas for area in border.areas if area != target]
    marks = Marks(arrows=[Arrow("attack", [area, target]) for area in near])
    [wanted] = [area.name for area in board.areas if area.id == target]
    for crop in ((), near):
        check(svg := fromstring(diagram(board, summary, marks, crop=crop, page=True)))
        assert any(wanted in words for words, _ in names(svg))
        assert [group.get("id") for group in svg[1]][-2:] == ["names", "key"]


def test_a_box_is_shown_whole_or_not_at_all(position):
    board, summary = position
    box = next(area for area in board.areas if area.off_map)
    board = replace(board, areas=[replace(area, colour="#010203") if area is box else area for area in board.areas])
    xs, ys = zip(*box.outline[0], strict=True)
    side = 4 * (max(xs) - min(xs))
    for left, shown in ((min(xs) - side / 9, True), (box.centre[0] - side / 99, False)):
        assert ("#010203" in diagram(board, summary, window=Window("", left, -max(ys) - side / 9, side, side))) == shown


def test_a_counter_on_a_surface_is_left_out_of_a_window_that_would_slice_it():
    table = checked_match(Table().archive().entries).summary().tabletop
    piece, spot = next((piece, spot) for piece, spot in table.spots.items() if not spot.in_deck and spot.x > 0)
    alone, bare = replace(table, spots={piece: spot}), replace(table, spots={})
    for left, shown in ((spot.x - 300, True), (spot.x, False)):
        window = Window(spot.surface, left, spot.y - 300, 600, 600)
        assert (
            bool(ImageChops.difference(*(Painter({}).paint(one, window, 300) for one in (alone, bare))).getbbox())
            == shown
        )


@pytest.mark.parametrize("name", EXAMPLES[1:])
def test_the_loop_runs_for_ever_and_its_map_changes(name):
    gif = Image.open(BytesIO(report(name).loop().content))
    first = gif.convert("RGB")
    gif.seek(gif.n_frames - 1)
    assert gif.info["loop"] == 0
    assert ImageChops.difference(first, gif.convert("RGB")).crop((0, loop.BAND, *gif.size)).getbbox()


def test_an_open_table_is_exported_as_a_loop_and_its_html_report_opens_with_it():
    archive = Table().archive()
    gif, page = (export(archive, format).content for format in ("gif", "html"))
    assert gif.startswith(b"GIF89a")
    assert b64encode(gif) in page.partition(b"</header>")[0]


def test_a_long_campaign_is_thinned_until_its_loop_is_small_enough(position, monkeypatch):
    board, summary = position
    frames = [loop.Frame(f"Turn {turn}", summary) for turn in range(100)]
    whole = loop.animated(board, Painter({}), frames, most=8)
    monkeypatch.setattr(loop, "MOST_BYTES", len(whole))
    thinned = loop.animated(board, Painter({}), frames, most=8)
    assert [Image.open(BytesIO(gif)).n_frames for gif in (whole, thinned)] == [8, 4]
