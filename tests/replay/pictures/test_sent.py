from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from domain.errors import UnusableInput
from replay.pictures.raster import encode
from replay.pictures.sent import straightened, upright
from tests.support.pictures import BLUE, GREEN, RED, near


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_says_nothing_of_its_camera(format):
    image, exif = Image.new("RGB", (80, 40), RED), Image.Exif()
    image.paste(BLUE, (0, 0, 40, 40))
    exif.update({0x0112: 6, 0x010F: "Acme Camera"})  # 6: its left edge is the top.
    picture = upright(saved(image, format, exif=exif), "photo")
    assert picture.size == (40, 80)
    assert near(picture.getpixel((20, 10)), BLUE)
    assert b"Acme" not in encode(picture).content


def test_a_picture_that_cannot_be_used_is_named():
    whole = saved(Image.effect_noise((200, 200), 50), "PNG").getvalue()
    for content in (b"", b"%PDF-1.4", whole[:2000], saved(Image.new("RGB", (9, 9)), "GIF").getvalue()):
        with pytest.raises(UnusableInput, match=r"scan\.png is not a whole PNG, JPEG or WebP"):
            upright(BytesIO(content), "scan.png")
    with pytest.raises(UnusableInput, match="200 by 200 pixels, and may have 39,999"):
        upright(BytesIO(whole[:2000]), "scan.png", 39_999)


def test_straightening_undoes_perspective():
    """A map's middle is where its diagonals cross, which in this photograph is (200, 100) and not half way down."""
    photograph = Image.new("RGB", (400, 300), GREEN)
    draw = ImageDraw.Draw(photograph)
    draw.polygon([(150, 50), (250, 50), (350, 250), (50, 250)], RED)
    draw.ellipse((196, 96, 204, 104), BLUE)
    flat = straightened(photograph, [(350, 250), (150, 50), (50, 250), (250, 50)])
    assert flat.size == (200, 224)
    assert near(flat.getpixel((100, 112)), BLUE)
    assert all(near(flat.getpixel((x, y)), RED) for x in (6, 194) for y in (8, 218))


@pytest.mark.parametrize("fourth", [(150, 60), (300, 0), (0, 900)], ids=["dented", "repeated", "off"])
def test_corners_that_frame_nothing_are_refused(fourth):
    with pytest.raises(UnusableInput, match="corner"):
        straightened(Image.new("RGB", (400, 300)), [(0, 0), (300, 0), (150, 250), fourth])
