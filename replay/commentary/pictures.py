"""Checks and re-encodes the pictures in a commentary. Pillow is imported only when there is one."""

from io import BytesIO
from typing import TYPE_CHECKING

from domain.errors import UnusableInput

if TYPE_CHECKING:
    from PIL.Image import Image

NAME = "The picture"
MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg"}

MOST_SENT_BYTES = 16 * 2**20
MOST_KEPT_BYTES = 2 * 2**20
LONGEST_SIDE = 1600
LARGEST_PNG = 400_000
"""In bytes. A PNG that comes out larger is a photograph, which JPEG keeps in a fraction of the space."""


def reencoded(content: bytes) -> tuple[bytes, str]:
    """The picture as it is stored, and its media type: upright, scaled down to fit a page, and with no metadata."""
    from PIL import Image

    from replay.pictures.sent import MOST_SHRUNK_PIXELS, opened, small_and_upright

    with opened(_file(content, MOST_SENT_BYTES), NAME, MOST_SHRUNK_PIXELS) as sent:
        small = small_and_upright(sent, NAME, LONGEST_SIDE).convert("RGBA")
    # A new image inherits no metadata, such as where the photograph was taken.
    bare = Image.new("RGB", small.size, "white")
    bare.paste(small, mask=small)
    if sent.format != "JPEG" and len(png := _saved(bare, "PNG")) <= LARGEST_PNG:
        return png, MEDIA_TYPES["PNG"]
    return _saved(bare, "JPEG"), MEDIA_TYPES["JPEG"]


def check_picture(content: bytes, media_type: str) -> None:
    """Raise ``UnusableInput`` unless a picture can be stored as it is. One in a commentary is never re-encoded."""
    from replay.pictures.sent import opened

    with opened(_file(content, MOST_KEPT_BYTES), NAME, LONGEST_SIDE**2) as picture:
        if MEDIA_TYPES.get(picture.format or "") != media_type:
            raise UnusableInput(f"The picture is labelled {media_type}, but is a {picture.format}.")
        picture.load()


def _file(content: bytes, most_bytes: int) -> BytesIO:
    if len(content) > most_bytes:
        raise UnusableInput(f"The picture has {len(content):,} bytes, and may have {most_bytes:,}. Save it smaller.")
    return BytesIO(content)


def _saved(picture: "Image", format: str) -> bytes:
    file = BytesIO()
    picture.save(file, format, quality=80)
    return file.getvalue()
