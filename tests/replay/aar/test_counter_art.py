"""The counters that the viewer is sent, and that a report draws."""

from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from domain.view.board import Area, Board, Counter, Mark, Side
from domain.view.scene import Piece, Summary
from replay.diagram import diagram
from replay.diagram.viewer_data import Looks
from replay.log.codec import plain

FIELD = Area("field", "Field", [[(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)]], (4.5, 4.5), "clear", "#ffffff")
BOARD = Board(
    sides=[Side("A", "Ours", "#aa0000")],
    areas=[FIELD],
    lines=[],
    borders=[],
    counters={name: Counter(name, "A", "#aa0000", "infantry", "XX") for name in ("1st", "2nd")},
    marks={"shaken": Mark("#123456"), "spent": Mark(weakened=True)},
)


@pytest.fixture
def parts():
    return []


@pytest.fixture
def looks(parts):
    def number(part):
        if part not in parts:
            parts.append(part)
        return parts.index(part)

    return Looks(BOARD, number)


def shapes(parts, numbers):
    return list(fromstring(f"<g>{''.join(parts[number] for number in numbers)}</g>"))


def test_a_look_is_sent_once_and_not_for_a_move(looks, parts):
    fresh = plain({"1st": Piece("field", face="4-4")})
    moved, shaken = plain({"1st": Piece("wood", face="4-4")}), plain({"1st": Piece("wood", ["shaken"], "4-4")})
    first = looks.changed({}, fresh)
    assert looks.changed(fresh, moved) == {}
    assert looks.changed(moved, shaken)["1st"] != first["1st"]
    sent = len(parts)
    assert (looks.changed(shaken, moved), len(parts)) == (first, sent)


def test_the_board_says_how_a_mark_is_drawn(looks, parts):
    pieces = {"1st": Piece("field", ["shaken", "cadre"], "4-4"), "2nd": Piece("field", ["spent"], "2-2")}
    shaken, spent = (parts[number] for number in looks.changed({}, plain(pieces)).values())
    assert (shaken["weakened"], spent["weakened"]) == (False, True)
    assert [one.get("fill") for one in shapes(parts, shaken["usual"]) if one.tag == "circle"] == ["#123456", "#fffaf0"]
    assert "circle" not in [one.tag for one in shapes(parts, spent["usual"])]


def test_a_players_markup_stays_text(looks, parts):
    markup = '"/><script>&'
    piece = Piece("field", ["<"], markup, Counter(markup, "A", markup, "<b>", ""))
    look = parts[looks.changed({}, plain({"mine": piece}))["mine"]]
    drawn = shapes(parts, [look["card"], *look["usual"]])
    assert {one.tag for one in drawn} == {"rect", "text", "circle"}
    assert [one.text for one in drawn if one.tag == "text"] == [markup, "<B>", markup, "<"]


def test_the_strongest_piece_tops_the_pile_on_the_page_and_in_a_report(looks, parts):
    pieces = {"1st": Piece("field", face="2-10", strength=2), "2nd": Piece("field", face="9-3", strength=9)}
    sent = looks.changed({}, plain(pieces))
    assert min(sent, key=lambda name: parts[sent[name]]["order"]) == "2nd"
    crowded = replace(BOARD, areas=[FIELD, replace(FIELD, id="next", centre=(4.6, 4.5))])
    words = set(fromstring(diagram(crowded, Summary("1", "", pieces, {}, {}, None))).itertext())
    assert words & {"9-3", "2-10", "+1"} == {"9-3", "+1"}
