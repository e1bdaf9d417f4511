"""A module's images as rasters of our own encoding. Each is made once, when it is first asked for."""

import os
import re
import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO

import PIL.Image
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile

from domain.errors import UnusableInput
from domain.view.surfaces import Image
from replay.pictures.headers import READERS, check_pixels, decoded, header_of
from replay.pictures.raster import Raster, encode
from workers.importers.vassal.module.drawings import Drawings, Standalone, is_drawing, parsed, size_of
from workers.importers.vassal.module.markup import MOST_BYTES
from workers.importers.vassal.module.package import IMAGES, BadEntry, Package
from workers.importers.vassal.module.second_core import SecondCore

MOST_FILE_BYTES = 250_000_000
MOST_PIECE_PIXELS = 50_000_000
MOST_PIXELS_IN_ALL = 2_000_000_000
FORMATS = (*READERS, GifImageFile, BmpImageFile)
COMPRESSED = (b"\x89PNG", b"\xff\xd8", b"GIF")
LARGEST_DOUBLED = 400
"""A drawing with no longer side than this is made at twice its size, so that a counter stays crisp when zoomed."""
DRAWING_NAME = re.compile(r"(?<=[;,])[^;,\t\\]{1,200}\.svg")
FEWEST_SHARED, MOST_SHARED = 200, 10_000
"""How many counters are drawn on two cores. With fewer, starting a process costs more than it saves."""
MOST_SHARED_CHARACTERS = 50_000_000
IMAGE_FAULTS = (
    *(OSError, ValueError, SyntaxError, EOFError, IndexError, OverflowError, struct.error),
    *(UnusableInput, PIL.Image.DecompressionBombError),
)


class Art:
    def __init__(self, packages: Sequence[Package], skipped: Counter[str]) -> None:
        self.pictures: dict[str, bytes] = {}
        self._holders = {name: package for package in reversed(packages) for name in package.images()}
        self._skipped = skipped
        self._drawings = Drawings(lambda name: self._read(name, MOST_BYTES))
        self._made: dict[str, Image | None] = {}
        self._pixels = 0
        self._second_core: SecondCore | None = None
        self._own_half: Iterator[tuple[str, Standalone]] = iter(())
        self._drawn_early: dict[str, Raster] = {}

    def expect(self, text: str) -> None:
        """Have another core start on the later half of the counters that a log names. None is kept until asked for."""
        if self._second_core or (os.cpu_count() or 1) < 2:
            return
        named = dict.fromkeys(DRAWING_NAME.findall(text))
        files = [file for file in named if file in self._holders and file not in self._made][:MOST_SHARED]
        if len(files) >= FEWEST_SHARED:
            half = len(files) // 2
            self._second_core = SecondCore(dict(self._counters(files[half:])))
            self._own_half = self._counters(file for file in files[:half] if file not in self._made)

    def close(self) -> None:
        if self._second_core:
            self._second_core.close()

    def _counters(self, files: Iterable[str]) -> Iterator[tuple[str, Standalone]]:
        room = MOST_SHARED_CHARACTERS
        for file in files:
            with suppress(*IMAGE_FAULTS):
                root = parsed(self._read(file, MOST_BYTES) or b"")
                if _scale(size := size_of(root)) > 1:
                    drawing = self._drawings.standalone(file, root, size, _scale(size))
                    if (room := room - len(drawing.svg)) < 0:
                        return
                    if drawing.cost.foreseen:  # A large one must wait for its turn.
                        yield file, drawing

    def _ready(self, file: str) -> Raster | None:
        """A counter that either core drew beforehand. While it waits for the second, this one draws its own half."""
        if not self._second_core:
            return None
        while self._second_core.is_drawing(file) and (own := next(self._own_half, None)):
            name, drawing = own
            with suppress(*IMAGE_FAULTS):
                self._drawn_early[name] = encode(drawing.draw())
        return self._drawn_early.pop(file, None) or self._second_core.raster(file)

    def files(self) -> Iterator[tuple[str, bytes, bool]]:
        """Each file that may be an image: its name, its bytes, and whether those are compressed already.

        Anything else in the folder, such as a saved game, is left out.
        """
        for name in sorted(self._holders):
            with suppress(*IMAGE_FAULTS):
                if content := self._read(name):
                    if not (is_drawing(content) and b"svg" in content.replace(b"\0", b"")):
                        _open(content)
                    padded = len(content) > 2 * self._holders[name].packed_size(IMAGES + name)
                    yield name, content, content.startswith(COMPRESSED) and not padded

    def size(self, name: str) -> tuple[int, int] | None:
        """An image's declared size, for which no pixel is decoded."""
        with suppress(*IMAGE_FAULTS):
            if content := self._read(self._file(name)):
                return size_of(parsed(content)) if is_drawing(content) else _open(content).size
        return None

    def image(self, name: str, most_pixels: int) -> Image | None:
        if not name or name.startswith("/"):  # VASSAL's own icons are in no module.
            return None
        if name not in self._made:
            self._made[name] = self._make(self._file(name), most_pixels)
        if self._pixels > MOST_PIXELS_IN_ALL:
            raise UnusableInput(f"The module's images that are in play have over {MOST_PIXELS_IN_ALL:,} pixels in all.")
        return self._made[name]

    def _file(self, name: str) -> str:
        return name if name in self._holders else f"{name}.gif"

    def _read(self, file: str, most: int = MOST_FILE_BYTES) -> bytes | None:
        return self._holders[file].read(IMAGES + file, most) if file in self._holders else None

    def _make(self, file: str, most_pixels: int) -> Image | None:
        try:
            if (content := self._read(file)) is None:
                self._skipped["images that the module lacks"] += bool(self._holders)
                return None
            if is_drawing(content):
                root = parsed(content)
                size = size_of(root)
                scale = _scale(size)
                self._spend(size[0] * size[1] * scale**2, most_pixels)
                raster = self._ready(file) or encode(self._drawings.standalone(file, root, size, scale).draw())
            else:
                picture = _open(content)
                size = picture.size
                check_pixels(picture, file, most_pixels)
                self._spend(size[0] * size[1], most_pixels)
                raster = encode(decoded(picture, file))
        except IMAGE_FAULTS:
            self._skipped["images that could not be read"] += 1
            return None
        self.pictures[raster.name] = raster.content
        return Image(*size, picture=raster.name)

    def _spend(self, pixels: int, most: int) -> None:
        if pixels <= most:
            self._pixels += pixels
        if pixels > most or self._pixels > MOST_PIXELS_IN_ALL:
            raise BadEntry("it has too many pixels")


def _scale(size: tuple[int, int]) -> int:
    return 2 if max(size) <= LARGEST_DOUBLED else 1


def _open(content: bytes) -> PIL.Image.Image:
    return header_of(BytesIO(content), FORMATS)
