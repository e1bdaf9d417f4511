"""Opens a picture from outside, and decodes it only if its header shows that it fits in memory."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from io import SEEK_END, RawIOBase
from math import inf
from typing import IO

from PIL import Image
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from domain.errors import UnusableInput
from replay.pictures.memory import LARGE, make_room
from replay.pictures.raster import check_size

WEBP_SHARE = 0.4
"""A WebP may have this share of the pixels that another picture may, since its decoder holds several copies."""
WEBP_BYTES = 16
"""For each pixel."""
MOST_ANIMATED_PIXELS = 16_000_000
MOST_METADATA = 32 * 2**20
"""In bytes, before the pixels."""
MOST_READS = 1_000_000
"""Pillow keeps each small part of a file, at many times its size, and takes about four reads for one."""
ORIENTATION = 0x0112
WHOLE_NUMBERS = {1: "B", 3: "H", 4: "I", 8: "h", 9: "i"}
"""EXIF's types, as ``struct`` calls them."""


class Jpeg(JpegImageFile):
    scan_bytes = 0
    """What the decoder holds beside the pixels. It keeps every sample of a picture that comes in several scans."""

    def _open(self) -> None:
        super()._open()
        assert isinstance(self.fp, _Metered)
        # What was read last is the first scan's header, which begins with its number of channels.
        if self.info.get("progressive") or int.from_bytes(self.fp.last) < self.layers:
            samples = [across * down for _, across, down, _ in self.layer]
            finest = max(across for _, across, _, _ in self.layer) * max(down for _, _, down, _ in self.layer)
            self.scan_bytes = 2 * self.width * self.height * sum(samples) // max(finest, 1)

    def getexif(self) -> Image.Exif:
        """Nothing. Pillow asks on opening, and would copy each tag's data, though thousands may share the same."""
        return Image.Exif()


class Png(PngImageFile):
    def _seek(self, frame: int, rewind: bool = False) -> None:
        """Pillow calls this on opening an animation, and fills a whole frame in it."""
        if self.width * self.height > MOST_ANIMATED_PIXELS:
            raise UnusableInput(f"An animated PNG may have {MOST_ANIMATED_PIXELS:,} pixels. Save one frame of it.")
        super()._seek(frame, rewind)


READERS = (Png, Jpeg, WebPImageFile)


def header_of(file: IO[bytes], readers: Sequence[type[ImageFile]] = READERS) -> ImageFile:
    """A picture whose pixels are yet to be decoded. Raises ``ValueError`` if none of the readers knows it.

    ``Image.open`` would apply Pillow's own limit on pixels, which is below a map's.
    """
    make_room("A picture's file", 3 * file.seek(0, SEEK_END))  # Pillow may copy any part of it twice.
    for reader in readers:
        file.seek(0)
        # A WebP is read whole, in one piece.
        metered = _Metered(file, inf if reader is WebPImageFile else MOST_METADATA)
        with suppress(SyntaxError, OSError):
            picture = reader(metered)  # type: ignore[arg-type]
            metered.room = inf
            return picture
    raise ValueError("it is in another format")


def check_pixels(picture: Image.Image, name: str, most: int) -> None:
    advice = "Scale it down."
    if picture.format == "WEBP":
        most, advice = round(most * WEBP_SHARE), "Scale it down, or save it as a PNG or JPEG, which may have more."
    if picture.width * picture.height > most:
        raise UnusableInput(
            f"{name} is {picture.width:,} by {picture.height:,} pixels, and may have {most:,} in all. {advice}"
        )
    check_size(*picture.size)


def decoded(picture: Image.Image, name: str, most_bytes: int = LARGE) -> Image.Image:
    """The picture, once there is room for its pixels and they are loaded. Raises ``UnusableInput`` if there is none."""
    each = WEBP_BYTES if picture.format == "WEBP" else 1 if picture.mode in ("1", "L", "P") else 4
    scans = picture.scan_bytes if isinstance(picture, Jpeg) else 0
    make_room(name, each * picture.width * picture.height + scans, most_bytes)
    picture.load()
    return picture


def orientation_of(picture: Image.Image) -> int:
    """A loaded picture's EXIF orientation, or 1. No other tag is read, so no fault in another matters."""
    exif = picture.info.get("exif")
    exif = exif.removeprefix(b"Exif\0\0") if isinstance(exif, bytes) else b""
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        [first] = struct.unpack_from(f"{order}I", exif, 4)
        [count] = struct.unpack_from(f"{order}H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(f"{order}HH", exif, at)
            if tag == ORIENTATION and kind in WHOLE_NUMBERS:
                return int(struct.unpack_from(order + WHOLE_NUMBERS[kind], exif, at + 8)[0])
    return 1


class _Metered(RawIOBase):
    """A file that gives only so many reads, and ``room`` bytes."""

    def __init__(self, file: IO[bytes], room: float) -> None:
        self._file, self._reads, self.room = file, 0, room
        self.last = b""
        """The first byte of the latest read."""

    def read(self, size: int = -1) -> bytes:
        content = self._file.read(size)
        self._reads, self.room, self.last = self._reads + 1, self.room - len(content), content[:1]
        if self._reads > MOST_READS or self.room < 0:
            raise UnusableInput("A picture has too much metadata. Save it again without any.")
        return content

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)
