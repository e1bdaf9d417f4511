"""Whether a piece's traits hide it from other players."""

import re
from typing import NamedTuple

from workers.importers.vassal.log.players import Players
from workers.importers.vassal.log.position import Piece, Pile, Thing
from workers.importers.vassal.log.traits import CustomTrait, Trait

_MAY_MASK = re.compile(r"blind|conceal|fog|mask|obs|secret", re.IGNORECASE)
_MAY_VANISH = re.compile(r"hid|invis", re.IGNORECASE)
_UNSET = {"", "null", "false"}
_SETTING = re.compile(r"true|-?[0-9]{1,3}(\.[0-9]+)?")


class Hiding(NamedTuple):
    mask: int | None
    """Which of the piece's traits masks all those inside it, if any does."""
    invisible: bool


class Hidings:
    """Remembers each piece's hiding, since a step that touches a tall stack asks about all that are in it."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._known: dict[Piece, tuple[object, Hiding]] = {}

    def of(self, thing: Thing) -> list[tuple[Piece, Hiding]]:
        """The members of a stack, or a piece by itself, from the bottom up."""
        face_down, passwords = isinstance(thing, Pile) and thing.face_down, len(self._players.passwords)
        found = []
        for piece in thing.members:
            grounds, known = (piece.states, face_down, passwords), self._known.get(piece)
            if known is None or known[0] != grounds:
                known = self._known[piece] = grounds, _hiding_of(piece, face_down, self._players)
            found.append((piece, known[1]))
        return found


def _hiding_of(piece: Piece, face_down: bool, players: Players) -> Hiding:
    """A custom trait is taken to hide a piece unless its keyword and its state both look harmless."""
    masks, invisible = [], False
    for depth, (index, trait) in enumerate(piece.type.traits):
        if isinstance(trait, Trait) and trait.keyword in ("obs", "hide"):
            owned = piece.states[index].partition(";")[0] != "null"
            invisible |= owned and trait.keyword == "hide"
            if trait.keyword == "obs" and (owned or face_down):
                masks.append(depth)
        elif isinstance(trait, CustomTrait) and index < piece.type.length - 1:
            settings = [part for part in re.split("[;,]", piece.states[index]) if part not in _UNSET]
            invisible |= bool(settings and _MAY_VANISH.search(trait.keyword))
            if any(_MAY_MASK.search(trait.keyword) or _may_be_owner(part, players) for part in settings):
                masks.append(0)
    return Hiding(min(masks, default=0 if face_down else None), invisible)


def is_hidden_from(piece: Piece, password: str) -> bool:
    """Whether a piece is invisible to the player who has this password."""
    return any(
        isinstance(trait, Trait) and trait.keyword == "hide" and piece.states[index] not in ("null", password)
        for index, trait in piece.type.traits
    )


def _may_be_owner(setting: str, players: Players) -> bool:
    return setting in players.passwords or not _SETTING.fullmatch(setting)
