"""Who is playing. VASSAL knows a player by their password, which goes in here and never comes out."""

import re
from collections.abc import Collection

from workers.importers.vassal.log.text import one_line

OBSERVER = "<observer>"
_WITH_SIDE = re.compile(r"(.*) \((.*)\)")


class Players:
    def __init__(self) -> None:
        self.sides: dict[str, str] = {}
        """Each player's side, or nothing, by name."""
        self._names: dict[str, str] = {}

    def join(self, password: str, name: str, side: str) -> None:
        name = " ".join(name.split())
        self._names[password] = name
        if name:
            self.sides[name] = self.sides.get(name, "") if side == OBSERVER else one_line(side)

    def moved(self, password: str) -> str:
        """Notes that a move carried this password, and gives its owner's name if that is known."""
        return self._names.setdefault(password, "") if password else ""

    def name_of(self, password: str) -> str:
        return self._names.get(password, "")

    @property
    def passwords(self) -> Collection[str]:
        """Those that have been seen so far. None is ever forgotten."""
        return self._names.keys()

    def called(self, label: str) -> str:
        """The player whom the chat calls this. A module may put a name in brackets, add the side, or give only that."""
        name = " ".join(label.split())
        if name not in self.sides:
            name = name.removeprefix("<").removesuffix(">")
        if name not in self.sides:
            if (both := _WITH_SIDE.fullmatch(name)) and (both[1] in self.sides or both[2] == OBSERVER):
                return both[1]
            if len(owners := [player for player, side in self.sides.items() if side and side == name]) == 1:
                return owners[0]
        return name
