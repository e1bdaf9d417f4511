"""The brush that paints terrain."""

from domain.games.red_beach_one import values
from domain.games.red_beach_one.rules.copying import PAINT, why_fixed
from domain.games.red_beach_one.rules.procedure import Play
from domain.games.red_beach_one.terms import FORT, TERRAINS
from domain.games.red_beach_one.view import board
from domain.tableside.forms import MOST_WORDS
from domain.view.aids import Brush, Paint


def brush(play: Play) -> Brush:
    settled = (where for where in play.state.surveyed() if why_fixed(play, values.terrain_of(where)))
    fixed = [*play.material.terrain, *settled]
    paints = [
        Paint(one, board.JAPANESE if one.endswith(FORT) else board.ground(one)[1], f"{PAINT} {one} {{areas}}")
        for one in TERRAINS
    ]
    return Brush("Paint terrain", paints, MOST_WORDS - 2, fixed)
