from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from domain.errors import UnusableInput
from replay.pictures.checking import check_picture
from replay.pictures.raster import Tile, check_size, encode
from replay.pictures.reading import Picture, opened
from replay.pictures.served import embedded
from tests.support.pictures import BLUE, GREEN, RED, YELLOW, board, counter, near


def test_a_counter_keeps_every_pixel_and_no_metadata():
    image = Image.effect_noise((60, 50), 80).convert("RGBA")
    image.putpixel((3, 4), (10, 20, 30, 128))
    image.info["icc_profile"] = image.info["exif"] = b"where it was made"
    raster = encode(image)
    assert (raster.name, raster.width, raster.height) == (sha256(raster.content).hexdigest(), 60, 50)
    assert opened(raster.content).tobytes() == image.tobytes()
    assert b"where it was made" not in raster.content


def test_a_board_is_cut_into_tiles_at_each_half_size():
    picture = Picture(BytesIO(board().content))
    sizes = {name: opened(picture.zip.read(name)).size for name in picture.zip.namelist()[1:]}
    assert len(sizes) == 9 + 4 + 1
    assert [sizes[name] for name in ("0/0/0", "0/2/2", "1/1/1", "2/0/0")] == [
        (512, 512),
        (276, 76),
        (138, 38),
        (325, 275),
    ]
    with pytest.raises(KeyError):
        picture.tile(Tile(0, 3, 0))


@pytest.mark.parametrize("size", [(1, 1), (512, 512), (513, 1), (1024, 3), (1025, 513), (1, 2049)])
@pytest.mark.parametrize("mode", ["P", "LA"])
def test_any_size_and_mode_passes_the_check_of_pictures_from_outside(size, mode):
    raster = encode(Image.new(mode, size))
    assert check_picture(raster.name, raster.content, 10**6) == size[0] * size[1]


@pytest.mark.parametrize("side", [20, 100, 400, 800])
def test_a_crop_shows_the_same_ground_at_any_scale(side):
    crop = Picture(BytesIO(board().content)).crop((500, 400, 900, 800), (side, side))
    low, high = side * 3 // 10, side * 7 // 10
    pixels = [crop.getpixel(point) for point in ((low, low), (high, low), (low, high), (high, high))]
    assert all(map(near, pixels, (RED, GREEN, BLUE, YELLOW))), pixels


def test_a_crop_is_clear_beyond_the_edges():
    crop = Picture(BytesIO(board().content)).crop((-50, -50, 50, 50), (100, 100))
    assert crop.getpixel((20, 20))[3] == 0
    assert near(crop.getpixel((80, 80)), (*RED, 255))


def test_the_limit_is_250_million_pixels():
    check_size(20_000, 12_500)
    with pytest.raises(UnusableInput, match="20,000 by 12,501"):
        check_size(20_000, 12_501)


def saved(format, **options):
    file = BytesIO()
    Image.new("RGB", options.pop("size", (9, 9))).save(file, format, **options)
    return file.getvalue()


def board_with(changes):
    file, old = BytesIO(), ZipFile(BytesIO(board().content))
    with ZipFile(file, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, content)
    return file.getvalue()


NOT_OURS = {
    "svg": lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "png": lambda: saved("PNG"),
    "cut": lambda: counter().content[:-6],
    "with a tail": lambda: counter().content + b"<html>",
    "with metadata": lambda: saved("WEBP", xmp=b"<x/>"),
    "not cut into tiles": lambda: saved("WEBP", size=(600, 9)),
    "a tile of another size": lambda: board_with({"0/1/1": saved("WEBP")}),
    "another file inside": lambda: board_with({"page.html": b"<html>"}),
}


@pytest.mark.parametrize("make", NOT_OURS.values(), ids=NOT_OURS)
def test_a_file_that_we_would_not_write_is_refused_though_its_hash_is_right(make):
    content = make()
    with pytest.raises(UnusableInput, match="not a picture as staffride stores one"):
        check_picture(sha256(content).hexdigest(), content, 10**7)


def test_a_size_past_either_limit_is_refused_before_any_tile_is_read():
    content = board_with({"size": b"90000x90000"})
    with pytest.raises(UnusableInput, match="90,000 by 90,000"):
        check_picture(sha256(content).hexdigest(), content, 10**12)
    with pytest.raises(UnusableInput, match="more pixels"):
        check_picture(board().name, board().content, 1300 * 1100 - 1)


def test_the_one_file_replay_leaves_out_the_finest_tiles_first():
    def within(most_bytes):
        one = embedded({board().name: board().content}, [board().name], most_bytes)[board().name]
        return one["finest"], len(one["tiles"])

    tiles = ZipFile(BytesIO(board().content)).infolist()[1:]
    in_base64 = sum(tile.file_size for tile in tiles) * 4 // 3
    assert [within(0), within(in_base64 - 20), within(in_base64 + 20)] == [(2, 0), (1, 4), (0, 13)]
