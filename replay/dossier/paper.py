"""A dossier as one file for an umpire: no script, nothing fetched, and fit to print."""

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from domain.view.board import Board
from replay.diagram import Marks, diagram
from replay.diagram.surface import Painter
from replay.diagram.svg import BLOOD, LIT
from replay.dossier.model import Dossier
from replay.dossier.words import difference_text

TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
MAP_WIDTH = 520


def dossier_html(dossier: Dossier, board: Board, view: str = "", pictures: Mapping[str, bytes] | None = None) -> bytes:
    """The dossier as HTML. ``view`` and ``pictures`` are those of the archive that it was gathered from."""
    lines = [supply.line for supply in dossier.supply]
    cuts = [area for line in lines for area in line.cut_at]
    crop = [*dossier.areas, *(area for arrow in dossier.arrows for area in arrow.path)]
    for line in lines:
        if beyond := [area for area in line.cut_at if area not in dossier.areas]:
            crop += line.path[: line.path.index(beyond[0]) + 1]
    washes = dict.fromkeys(dossier.areas, LIT)
    before = Marks("Before", dossier.pieces, dict.fromkeys(cuts, BLOOD) | washes, dossier.arrows, lines)
    after = Marks("After", dossier.pieces, washes)
    painter = Painter(pictures or {})
    maps = [
        (
            marks.title,
            moment.position,
            diagram(board, moment.summary, marks, crop=crop, painter=painter, width=MAP_WIDTH),
        )
        for moment, marks in ((dossier.before, before), (dossier.after, after))
        if board.areas
    ]
    page = TEMPLATES.get_template("paper.html")
    return page.render(
        dossier=dossier, view=view, maps=maps, credit=board.credit, difference_text=difference_text
    ).encode()
