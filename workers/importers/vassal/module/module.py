"""A module with its extensions, opened for one import."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec

from domain.errors import UnusableInput
from domain.view.places import NamedPoint, Places, Sheet
from domain.view.surfaces import Image, Layer, Surface
from replay.pictures.raster import MOST_PIXELS
from workers.importers.vassal.module.art import MOST_PIECE_PIXELS, Art
from workers.importers.vassal.module.build_file import read_definition
from workers.importers.vassal.module.definitions import Board, Definition, Map, Placement
from workers.importers.vassal.module.markup import MOST_BYTES
from workers.importers.vassal.module.package import IMAGES, MOST_PACKED, Package, Source

KEPT_DEFINITION = "definition.json"
PLAIN_SIZE = (1200, 900)
"""The size of a map that has no boards."""
MOST_BOARDS = 400


class Module:
    """``Module()`` is the empty one, for logs that came with none. An opened one holds its files until ``close``."""

    def __init__(self, packages: Sequence[Package] = ()) -> None:
        self.definition = Definition()
        self._packages = packages
        self._skipped: Counter[str] = Counter()
        self._art = Art(packages, self._skipped)

    @classmethod
    def open(cls, source: Source, extensions: Sequence[Source] = (), name: str = "") -> Self:
        """Read a module. ``name`` is what errors call it, by default its file's name."""
        with ExitStack() as opened:
            packages = []
            for each, called in [(source, name), *((extension, "") for extension in extensions)]:
                packages.append(Package(each, called or (each.name if isinstance(each, Path) else "The file")))
                opened.callback(packages[-1].close)
            module = cls(packages)
            root, *additions = (package.build_file() for package in packages)
            module.definition = read_definition(root, additions, cache(module._art.size))
            opened.pop_all()
        return module

    @classmethod
    def from_kept(cls, kept: bytes) -> Self:
        package = Package(BytesIO(kept), "The stored module")
        module = cls([package])
        try:
            module.definition = msgspec.json.decode(package.read(KEPT_DEFINITION, MOST_BYTES), type=Definition)
        except (KeyError, ValueError, msgspec.DecodeError) as error:
            raise package.refusal("it is damaged. Send the module again") from error
        return module

    def kept(self) -> bytes:
        """The definition and images alone, for ``from_kept``. The same module always gives the same bytes."""
        kept = BytesIO()
        with ZipFile(kept, "w") as archive:
            archive.writestr(ZipInfo(KEPT_DEFINITION), msgspec.json.encode(self.definition), ZIP_DEFLATED)
            for name, content, packed in self._art.files():
                archive.writestr(ZipInfo(IMAGES + name), content, ZIP_STORED if packed else ZIP_DEFLATED)
                if kept.tell() > MOST_PACKED:
                    raise self._packages[0].refusal(f"its images take more than {MOST_PACKED // 10**6} MB")
        return kept.getvalue()

    def expect(self, log_text: str) -> None:
        """Make ready for a log that is about to be read."""
        self._art.expect(log_text)

    def close(self) -> None:
        self._art.close()
        for package in self._packages:
            package.close()

    @property
    def pictures(self) -> dict[str, bytes]:
        """The stored file of each picture that has been asked for, by its hash."""
        return self._art.pictures

    @property
    def skipped(self) -> Counter[str]:
        """What was asked for and could not be given, with how many."""
        return +self._skipped

    def image(self, name: str) -> Image | None:
        """A piece's image at its own size, or None if it is missing or unreadable."""
        return self._art.image(name, MOST_PIECE_PIXELS)

    def map(self, identifier: str) -> Map | None:
        """The map that a command names, by its name or as ``Map0``, ``Map1``…"""
        maps = self.definition.maps
        named = next((each for each in maps if each.name == identifier), None)
        return named or next((each for index, each in enumerate(maps) if identifier == f"Map{index}"), None)

    def surface(self, identifier: str, boards: Sequence[Placement] = ()) -> Surface:
        """A map with the boards that a save chose. With no choice, a map that has only one board shows it."""
        chosen = self.map(identifier) or Map(identifier)
        if not boards and len(chosen.boards) == 1:
            boards = [Placement(name) for name in chosen.boards]
        if len(boards) > MOST_BOARDS:
            raise UnusableInput(f"The map {chosen.name} is set up with more than {MOST_BOARDS} boards.")
        placed = [(place, chosen.boards[place.board]) for place in boards if place.board in chosen.boards]
        if self.definition.maps:
            self._skipped["boards that the module lacks"] += len(boards) - len(placed)
        sheets = [_sheet(place, board, placed, chosen.edge) for place, board in placed]
        corners = {board.name: (sheet.x, sheet.y) for (_, board), sheet in zip(placed, sheets, strict=True)}
        decks = [
            NamedPoint(deck.name, deck.x + left, deck.y + top)
            for deck in chosen.decks
            for left, top in [corners.get(deck.board, (0, 0))]
        ]
        return Surface(
            chosen.name,
            max((sheet.x + sheet.width + chosen.edge[0] for sheet in sheets), default=PLAIN_SIZE[0]),
            max((sheet.y + sheet.height + chosen.edge[1] for sheet in sheets), default=PLAIN_SIZE[1]),
            [self._layer(board, sheet) for (_, board), sheet in zip(placed, sheets, strict=True)],
            Places(sheets, decks, elsewhere="offboard"),
            chosen.stack_step,
            chosen.private,
        )

    def _layer(self, board: Board, sheet: Sheet) -> Layer:
        if board.image and board.width * board.height > MOST_PIXELS:
            raise self._packages[0].refusal(
                f"its board {board.name} is {board.width:,} by {board.height:,} pixels, "
                f"and a map may have {MOST_PIXELS // 10**6} million at most"
            )
        image = self._art.image(board.image, MOST_PIXELS)
        picture = image.picture if image else ""
        return Layer(sheet.x, sheet.y, sheet.width, sheet.height, picture, board.colour, sheet.upside_down)


def _sheet(place: Placement, board: Board, placed: Sequence[tuple[Placement, Board]], edge: tuple[int, int]) -> Sheet:
    """A board lies past those before it in its own row, and below those above it in its own column."""
    x = edge[0] + sum(other.width for at, other in placed if at.row == place.row and at.column < place.column)
    y = edge[1] + sum(other.height for at, other in placed if at.column == place.column and at.row < place.row)
    return Sheet(x, y, board.width, board.height, board.layout, board.zones, place.reversed)
