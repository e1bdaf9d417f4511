"""Checks and re-encodes the pictures in a commentary. Pillow is imported only when there is one."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from domain.errors import UnusableInput

if TYPE_CHECKING:
    from PIL.Image import Image

MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg"}

MOST_SENT_BYTES = 16 * 2**20
MOST_SENT_PIXELS = 52_000_000
"""Enough for a telephone's 50-megapixel camera."""

MOST_KEPT_BYTES = 2 * 2**20
LONGEST_SIDE = 1600
LARGEST_PNG = 400_000
"""In bytes. A PNG that comes out larger is a photograph, which JPEG keeps in a fraction of the space."""


def reencoded(content: bytes) -> tuple[bytes, str]:
    """The picture as it is stored, and its media type: upright, scaled down to fit a page, and with no metadata."""
    from PIL import Image, ImageOps

    with _opened(content, MOST_SENT_BYTES, MOST_SENT_PIXELS) as sent:
        sent.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(sent, in_place=True)
        # Converting 16-bit grey would clip nearly every shade to white.
        upright = (sent.point(lambda shade: shade / 256) if sent.mode == "I;16" else sent).convert("RGBA")
        upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        # A new image inherits no metadata, such as where the photograph was taken.
        bare = Image.new("RGB", upright.size, "white")
        bare.paste(upright, mask=upright)
        if sent.format == "PNG" and len(png := _saved(bare, "PNG")) <= LARGEST_PNG:
            return png, MEDIA_TYPES["PNG"]
        return _saved(bare, "JPEG"), MEDIA_TYPES["JPEG"]


def check_picture(content: bytes, media_type: str) -> None:
    """Raise ``UnusableInput`` unless a picture can be stored as it is. One in a commentary is never re-encoded."""
    with _opened(content, MOST_KEPT_BYTES, LONGEST_SIDE**2) as picture:
        if MEDIA_TYPES.get(picture.format or "") != media_type:
            raise UnusableInput(f"The picture is labelled {media_type}, but is a {picture.format}.")
        picture.load()


@contextmanager
def _opened(content: bytes, most_bytes: int, most_pixels: int) -> Iterator["Image"]:
    from PIL import Image

    if len(content) > most_bytes:
        raise UnusableInput(f"The picture has {len(content):,} bytes, and may have {most_bytes:,}. Save it smaller.")
    too_large = UnusableInput(f"The picture has more than {most_pixels:,} pixels. Scale it down.")
    try:
        with Image.open(BytesIO(content), formats=list(MEDIA_TYPES)) as picture:
            if picture.width * picture.height > most_pixels:
                raise too_large
            yield picture
    except UnusableInput:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except Exception as fault:
        # A damaged file can make Pillow raise nearly anything.
        raise UnusableInput(
            "The picture is not a whole PNG or JPEG. Save it as one of those, and try again."
        ) from fault


def _saved(picture: "Image", format: str) -> bytes:
    file = BytesIO()
    picture.save(file, format, quality=80)
    return file.getvalue()
