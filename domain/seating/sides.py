"""Which names the players may give their sides, in a game with no seats of its own."""

import re
from collections.abc import Iterable, Sequence

from domain.errors import UnusableInput
from domain.seating.disputes.state import BOTH, UMPIRE
from domain.seating.state import OPERATOR
from domain.spelling import spelt_as

LONGEST_SIDE = 30
_RESERVED = (UMPIRE, BOTH, OPERATOR, "spectator", "annotator", "referee", "dice", "record", "roll", "draw")
_NAME = re.compile(r"[^\W_][\w.'&-]*( [\w.'&-]+)*")


def check_sides(sides: Sequence[str], taken: Iterable[str]) -> None:
    """Raises ``UnusableInput`` unless the log, a link and a record could each tell these sides apart."""
    if not 1 <= len(sides) <= 2:
        raise UnusableInput(f"A table has one or two sides, not {len(sides)}.")
    reserved = (*_RESERVED, *taken)
    for number, side in enumerate(sides):
        if len(side) > LONGEST_SIDE or not _NAME.fullmatch(side):
            advice = f"Use up to {LONGEST_SIDE} letters, digits, hyphens and single spaces."
            raise UnusableInput(f"A side cannot be called {side[:80]!r}. {advice}")
        if spelt_as(side, reserved) or spelt_as(side.split()[0], _RESERVED):
            raise UnusableInput(f"A side cannot be called '{side}', which has another meaning here. Choose another.")
        if spelt_as(side, sides[:number]):
            raise UnusableInput(f"Both sides are called '{side}'. Give them different names.")
