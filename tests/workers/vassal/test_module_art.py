"""A module's images as stored pictures."""

import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from domain.errors import UnusableInput
from replay.pictures import svg as drawing
from replay.pictures.reading import Picture, scaled
from workers.importers.vassal.module import Module
from workers.importers.vassal.writing import board, map_of, module_file

RED, CLEAR = (255, 0, 0, 255), 0


def module_of(images, *parts):
    return Module.open(BytesIO(module_file("Test", parts, images)))


def raster(kind="PNG", size=(20, 10)):
    file = BytesIO()
    Image.new("RGB", size, "red").save(file, kind)
    return file.getvalue()


def declaring(width, height):
    """A PNG whose header gives a size that its pixels do not fill."""
    png = raster()
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


def svg(body, size='width="20" height="10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>".encode()


def pixels(module, name):
    return scaled(module.pictures[module.image(name).picture], (20, 10))


def test_an_old_modules_image_is_found_without_its_ending_and_only_when_asked_for():
    module = Module.from_kept(module_of({"tank.gif": raster("GIF"), "other.png": raster(size=(5, 5))}).kept())
    assert pixels(module, "tank").getpixel((10, 5)) == RED
    assert len(module.pictures) == 1


def test_an_accented_name_is_found_in_a_zip_that_does_not_declare_utf_8():
    old = module_file("Test", [], {"armXXe.png": raster()}).replace(b"armXXe", "armée".encode())
    assert Module.open(BytesIO(old)).image("armée.png").width == 20


@pytest.mark.parametrize("size", ['width="20" height="10"', 'viewBox="0 0 20 10"', 'width="15pt" viewBox="0,0,2,1"'])
def test_a_drawing_keeps_its_size_and_has_finer_pixels(size):
    module = module_of({"a.svg": svg("", size)})
    image = module.image("a.svg")
    assert (image.width, image.height) == (20, 10)
    assert Picture(BytesIO(module.pictures[image.picture])).tiling.width == 40


def test_shapes_are_borrowed_through_several_siblings_without_mixing_their_ids():
    module = module_of(
        {
            "a.svg": svg('<defs><rect id="s" width="20" height="10" fill="blue"/></defs><use xlink:href="b.svg#g"/>'),
            "b.svg": svg('<g id="g"><use href="#s"/></g><rect id="s" width="20" height="10" fill="url(c.svg#p)"/>'),
            "c.svg": svg('<linearGradient id="p"><stop stop-color="red"/></linearGradient>'),
        }
    )
    assert pixels(module, "a.svg").getpixel((10, 5)) == RED


def test_siblings_that_borrow_from_each_other_come_to_an_end():
    red = '<rect width="20" height="10" fill="red"/>'
    module = module_of({"a.svg": svg(f'{red}<use href="b.svg#b"/>'), "b.svg": svg('<use id="b" href="b.svg#b"/>')})
    assert pixels(module, "a.svg").getpixel((10, 5)) == RED


def test_a_drawing_shows_a_picture_from_the_module_and_none_from_the_disk(tmp_path):
    (outside := tmp_path / "red.png").write_bytes(raster())
    showing = {"in.svg": "red.png", "out.svg": outside}
    drawings = {name: svg(f'<image width="20" height="10" xlink:href="{path}"/>') for name, path in showing.items()}
    module = module_of(drawings | {"red.png": raster()})
    assert pixels(module, "in.svg").getpixel((10, 5)) == RED
    assert pixels(module, "out.svg").getchannel("A").getextrema() == (CLEAR, CLEAR)


def test_text_is_drawn_whatever_font_it_names():
    module = module_of({"a.svg": svg('<text y="9" style="font-family:Nowhere;font-size:10px">HH</text>')})
    assert pixels(module, "a.svg").getchannel("A").getextrema()[1] > 100


def test_bad_images_are_skipped_and_each_is_counted_once():
    bad = {
        "cut.png": raster()[:50],
        "text.png": b"hello",
        "huge.png": declaring(9000, 9000),
        "broken.svg": b"<svg",
        "sizeless.svg": svg("", ""),
        "huge.svg": svg("", 'width="1e6" height="1e6"'),
    }
    module = module_of(bad)
    assert {module.image(name) for name in [*bad, *bad, "lost.png", "/images/moved.gif", ""]} == {None}
    assert module.skipped == {"images that could not be read": 6, "images that the module lacks": 1}


def test_a_drawing_whose_shapes_multiply_is_skipped_before_it_is_drawn(monkeypatch):
    """A path of 100 kB is used 10,000 times."""
    path = f'<path id="s0" d="M0 0{"l1 1" * 25_000}"/>'
    tens = "".join(f'<g id="s{n + 1}">' + f'<use href="#s{n}"/>' * 10 + "</g>" for n in range(4))
    monkeypatch.setattr(drawing, "resvg_py", None)
    monkeypatch.setattr(drawing, "subprocess", None)
    assert module_of({"a.svg": svg(path + tens)}).image("a.svg") is None


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux bounds the renderer's memory.")
def test_a_drawing_that_takes_too_much_memory_as_it_is_drawn_is_skipped():
    body = (
        '<pattern id="p" width="{0}" height="{0}" patternUnits="userSpaceOnUse">'
        '<rect width="20" height="10" fill="red"/></pattern><rect width="20" height="10" fill="url(#p)"/>'
    )
    module = module_of({"modest.svg": svg(body.format(20)), "vast.svg": svg(body.format(12_000))})
    assert pixels(module, "modest.svg").getpixel((10, 5)) == RED
    assert module.image("vast.svg") is None


def test_a_board_with_a_broken_image_keeps_its_size():
    surface = module_of({"map.png": raster()[:50]}, map_of("Map", board("A", image="map.png"))).surface("Map")
    assert (surface.width, surface.layers[0].picture) == (20, "")


def test_a_board_past_the_limit_is_refused_by_its_declared_size():
    module = module_of({"map.png": declaring(20_000, 12_501)}, map_of("Map", board("A", image="map.png")))
    with pytest.raises(UnusableInput, match="20,000 by 12,501 pixels"):
        module.surface("Map")
