import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image, ImageDraw

from domain.view.captions import Arrow
from domain.view.scene import SupplyLine
from replay.diagram import Marks, diagram
from replay.diagram.canvas import Canvas
from replay.diagram.ground import BEYOND
from replay.views.state import checked_match
from tests.replay.dossier.cut_off import OPENING, log_of


@pytest.fixture(scope="module")
def position():
    match = checked_match(log_of(OPENING))
    return match.presenter.board(), match.scene().summary


def words(svg):
    return set(fromstring(svg).itertext())


def test_a_crop_leaves_out_what_is_far_away(position):
    assert {"NK-27", "NK-HQ-II"} <= words(diagram(*position))
    assert not {"NK-27", "NK-HQ-II"} & words(diagram(*position, crop=["96"]))


@pytest.mark.parametrize("crop", [(), ["1"]])
def test_there_is_land_across_the_yalu_and_sea_off_its_mouth(position, crop):
    svg = fromstring(diagram(*position, crop=crop))
    land = Image.new("1", (int(svg.get("width")), int(svg.get("height"))))
    for path in svg.iterfind(f".//*[@fill='{BEYOND}']"):
        ImageDraw.Draw(land).polygon([float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))], 1)
    canvas = Canvas(position[0], crop, land.width)
    x, y = canvas.areas["1"].centre  # Sinuiju. A unit of the board is a degree of latitude.
    assert land.getpixel(canvas.at((x - 0.15, y + 0.6)))
    assert not land.getpixel(canvas.at((x - 0.15, y - 0.7)))


def test_a_pile_is_spread_out_for_the_pieces_that_matter(position):
    assert "+1" in words(diagram(*position))
    assert {"US-2", "UN-8/CW, reduced"} <= words(diagram(*position, Marks(pieces=["US-2", "UN-8/CW"])))


def test_it_is_plain_svg_whatever_the_names_and_marks(position):
    board, summary = position
    board = replace(board, areas=[replace(area, name="<b>&\x00") for area in board.areas])
    arrows = [Arrow("#123456", ["54", "59"]), Arrow("move", ["54", "54", "nowhere"])]
    svg = diagram(board, summary, Marks(arrows=arrows, supply=[SupplyLine(["54", "48"], "", False, ["48"])]), font="X")
    elements = list(fromstring(svg).iter())
    assert {one.tag.partition("}")[2] for one in elements} == {"svg", "title", "g", "rect", "path", "circle", "text"}
    assert not any({"class", "style"} & one.attrib.keys() for one in elements)
    assert all(part in svg for part in ('font-family="X"', 'fill="#123456"', 'stroke-dasharray="7,7"'))
