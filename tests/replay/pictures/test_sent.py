import struct
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from domain.errors import UnusableInput
from replay.commentary.pictures import reencoded
from replay.pictures import sent
from replay.pictures.headers import decoded, header_of
from replay.pictures.raster import encode
from replay.pictures.sent import opened, shrunk, straightened, upright
from tests.support.pictures import BLUE, GREEN, RED, near


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file


def whole(picture):
    return picture.crop((0, 0, *picture.size))


def furthest_apart(one, other):
    return max(most for _, most in ImageChops.difference(one, other).getextrema())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_says_nothing_of_its_camera(format):
    image, exif = Image.new("RGB", (80, 40), RED), Image.Exif()
    image.paste(BLUE, (0, 0, 40, 40))
    exif.update({0x0112: 6, 0x010F: "Acme Camera"})  # 6: its left edge is the top.
    picture = whole(upright(saved(image, format, exif=exif), "photo"))
    assert picture.size == (40, 80)
    assert near(picture.getpixel((20, 10)), BLUE)
    assert b"Acme" not in encode(picture).content


@pytest.mark.parametrize("orientation", range(1, 9))
def test_any_part_of_a_turned_map_is_that_part_of_the_whole(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    file, box = saved(Image.effect_noise((50, 30), 50), "PNG", exif=exif), (3, 7, 20, 16)
    assert upright(file, "photo").crop(box).tobytes() == ImageOps.exif_transpose(Image.open(file)).crop(box).tobytes()


def test_a_picture_that_cannot_be_used_is_named():
    png = saved(Image.effect_noise((200, 200), 50), "PNG").getvalue()
    for content in (b"", b"%PDF-1.4", png[:2000], saved(Image.new("RGB", (9, 9)), "GIF").getvalue()):
        with pytest.raises(UnusableInput, match=r"scan\.png is not a whole PNG, JPEG or WebP"):
            upright(BytesIO(content), "scan.png")
    with (
        pytest.raises(UnusableInput, match="200 by 200 pixels, and may have 39,999"),
        opened(BytesIO(png[:2000]), "scan.png", 39_999),
    ):
        pass


@pytest.mark.parametrize("format", ["JPEG", "WEBP"])
def test_a_mistyped_tag_does_not_stop_a_photograph_being_turned(format):
    # The orientation, and then a resolution that is text where it should be a fraction.
    tags = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    image = Image.new("RGB", (80, 40), RED)
    image.paste(BLUE, (0, 0, 40, 40))
    file = saved(image, format, exif=b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4))
    for picture in (whole(upright(file, "photo")), Image.open(BytesIO(reencoded(file.getvalue())[0]))):
        assert picture.size == (40, 80)
        assert near(picture.getpixel((20, 10)), BLUE)


def test_what_is_costly_to_decode_is_refused_by_its_header():
    webp = saved(Image.new("RGB", (100, 100)), "WEBP")
    with pytest.raises(UnusableInput, match="may have 8,000 in all"), opened(webp, "photo", 20_000):
        pass
    frames = [Image.new("1", (4001, 4000), shade) for shade in (0, 1)]
    with pytest.raises(UnusableInput, match="An animated PNG may have 16,000,000 pixels"):
        upright(saved(frames[0], "PNG", default_image=True, save_all=True, append_images=frames[1:]), "loop")
    jpeg, comment = saved(Image.new("RGB", (9, 9)), "JPEG").getvalue(), b"\xff\xfe\xff\xff" + bytes(65_533)
    with pytest.raises(UnusableInput, match="too much metadata"):
        upright(BytesIO(jpeg[:2] + comment * 520 + jpeg[2:]), "photo")


@pytest.mark.parametrize(
    ("mode", "format", "options", "bytes_each"),
    [
        ("P", "PNG", {}, 1),
        ("RGB", "JPEG", {}, 4),
        ("RGB", "JPEG", {"progressive": True}, 7),
        ("CMYK", "JPEG", {"progressive": True, "subsampling": 0}, 12),
        ("RGB", "WEBP", {}, 16),
    ],
)
def test_a_picture_is_decoded_only_if_its_decoder_fits(mode, format, options, bytes_each):
    file = saved(Image.new(mode, (100, 100)), format, **options)
    assert decoded(header_of(file), "scan", bytes_each * 10_000).size == (100, 100)
    with pytest.raises(UnusableInput, match="scan would take"):
        decoded(header_of(file), "scan", bytes_each * 10_000 - 1)


def test_parts_are_shrunk_and_straightened_as_the_whole_would_be(monkeypatch):
    noise, corners = Image.effect_noise((1300, 200), 50).convert("RGB"), [(90, 9), (150, 9), (9, 190), (250, 180)]
    assert furthest_apart(shrunk(noise, 910), noise.resize((910, 140), Image.Resampling.LANCZOS)) <= 1
    at_once = whole(straightened(noise, corners))
    monkeypatch.setattr(sent, "LARGEST_PART", 2_000)
    assert furthest_apart(whole(straightened(noise, corners)), at_once) <= 1


def test_a_picture_is_shrunk_without_seams():
    image = Image.new("RGB", (3301, 1100), RED)
    image.paste(BLUE, (0, 0, 1650, 1100))
    small = shrunk(image.quantize(2), 300)
    assert small.size == (300, 100)
    assert [small.crop(box).getcolors() for box in ((0, 0, 145, 100), (155, 0, 300, 100))] == [
        [(14_500, image.getpixel((x, 0)))] for x in (0, 3300)
    ]


def test_straightening_undoes_perspective():
    """A map's middle is where its diagonals cross, which in this photograph is (200, 100) and not half way down."""
    photograph = Image.new("RGB", (400, 300), GREEN)
    draw = ImageDraw.Draw(photograph)
    draw.polygon([(150, 50), (250, 50), (350, 250), (50, 250)], RED)
    draw.ellipse((196, 96, 204, 104), BLUE)
    flat = whole(straightened(photograph, [(350, 250), (150, 50), (50, 250), (250, 50)]))
    assert flat.size == (200, 224)
    assert near(flat.getpixel((100, 112)), BLUE)
    assert all(near(flat.getpixel((x, y)), RED) for x in (6, 194) for y in (8, 218))


@pytest.mark.parametrize("fourth", [(150, 60), (300, 0), (0, 900)], ids=["dented", "repeated", "off"])
def test_corners_that_frame_nothing_are_refused(fourth):
    with pytest.raises(UnusableInput, match="corner"):
        straightened(Image.new("RGB", (400, 300)), [(0, 0), (300, 0), (150, 250), fourth])
