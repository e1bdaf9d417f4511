"""Maps and charts as images. Only the shipped fonts are used, so that a report looks the same from any machine."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO

import resvg_py
from PIL import Image

from replay.aar.writers.chart import chart_svg
from replay.aar.writers.fonts import folders_for
from replay.document import Aside, Block, Chart, Map, Picture
from replay.progress import Steps

Figure = Map | Chart | Picture

FAMILY = "DejaVu Sans"
SHRINK = 0.88
"""Labels are laid out for Helvetica, which is about this much narrower."""
FONT_SIZE = re.compile(r'(<[^<>]* font-size=")([\d.]+)')
ZOOM = 1.5
"""Enough for the smallest lettering on a counter."""
COLOURS = 256
ENDINGS = {"image/jpeg": "jpg", "image/gif": "gif"}


def svg_of(figure: Map | Chart) -> str:
    return figure.svg if isinstance(figure, Map) else chart_svg(figure)


def png_of(figure: Map | Chart) -> bytes:
    png, small = drawn(svg_of(figure), ZOOM, "#ffffff"), BytesIO()
    Image.open(BytesIO(png)).convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE).save(small, "PNG")
    return small.getvalue()


def drawn(svg: str, zoom: float, background: str | None = None) -> bytes:
    """One of our own drawings as a PNG."""
    return resvg_py.svg_to_bytes(
        svg_string=FONT_SIZE.sub(lambda size: f"{size[1]}{float(size[2]) * SHRINK:.2f}", svg),
        zoom=zoom,
        background=background,
        skip_system_fonts=True,
        font_dirs=list(map(str, folders_for(svg))),
        font_family=FAMILY,
        serif_family=FAMILY,
        sans_serif_family=FAMILY,
        monospace_family=FAMILY,
    )


def file_name(figure: Figure) -> str:
    return f"{figure.name}.{ENDINGS.get(figure.media_type, 'png') if isinstance(figure, Picture) else 'png'}"


def image_files(blocks: Sequence[Block], progress: Steps | None = None) -> dict[str, bytes]:
    """A PNG of each map and chart, and each picture as it is, by file name."""
    figures = list(figures_in(blocks))
    files = {}
    for done, figure in enumerate(figures, 1):
        files[file_name(figure)] = figure.content if isinstance(figure, Picture) else png_of(figure)
        if progress:
            progress(done, len(figures))
    return files


def figures_in(blocks: Sequence[Block]) -> Iterator[Figure]:
    for block in blocks:
        if isinstance(block, Aside):
            yield from figures_in(block.blocks)
        elif isinstance(block, Figure):
            yield block
