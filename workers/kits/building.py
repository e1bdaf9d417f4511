"""Turns a design and its files into a kit and its pictures. Nothing is stored here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.errors import UnusableInput
from domain.table.kit import Counter, Kit, Pile
from domain.view.surfaces import Face, Image, Surface
from replay.pictures.raster import Raster
from workers.kits.design import MOST_PIECES, CounterDesign, Design, Files, about_field, file_named
from workers.kits.faces import CARD, art_of, side_of
from workers.kits.maps import Pictures, layout_of, picture_of, surface_of

USUAL_SIZE = 60
"""A counter's side in pixels, where there is no map."""
CELL_SHARE = 0.72
COUNTERS_ALONG = 28
"""How many counters fit along a map that has no grid."""
LEAST_SIZE = 8


def build_kit(design: Design, files: Files) -> tuple[Kit, Pictures]:
    """Raises ``Denied`` for a fault in one field, and otherwise ``UnusableInput``."""
    piles = [*design.cups, *design.decks]
    designs = [
        *design.counters,
        *(CounterDesign(item, symbol="marker", at=pile.name) for pile in piles for item in pile.items),
    ]
    check_count(designs)
    pictures: Pictures = {}
    surfaces = list(_surfaces(design, files, pictures))
    size = design.counter_size or _size_for(surfaces)
    counters = _counters(design, designs, size, files, pictures)

    def pile(name: str) -> list[Counter]:
        return [replace(counter, at="") for counter in counters if counter.at.casefold() == name.casefold()]

    piled = {pile.name.casefold() for pile in piles}
    kit = Kit(
        design.name,
        design.sides,
        [replace(surface, stack_step=(max(size // 20, 1), -max(size // 12, 2))) for surface in surfaces],
        [_placed(counter, surfaces) for counter in counters if counter.at.casefold() not in piled],
        {track.name: track.start for track in design.tracks},
        design.boxes,
        [Pile(cup.name, pile(cup.name), "cup") for cup in design.cups]
        + [Pile(deck.name, pile(deck.name), "deck") for deck in design.decks],
        matches=design.maps[0].matches if design.maps else (),
    )
    return kit, pictures


def check_count(designs: Sequence[CounterDesign]) -> None:
    if (count := sum(design.count for design in designs)) > MOST_PIECES:
        raise UnusableInput(f"The set-up has {count:,} counters, chits and cards, and may have {MOST_PIECES:,}.")


def _surfaces(design: Design, files: Files, pictures: Pictures) -> Iterator[Surface]:
    for index, one in enumerate(design.maps):
        field, subject = f"kit.maps.{index}", f"The map '{one.name}'"
        with about_field(f"{field}.file", subject):
            picture = picture_of(one, file_named(files, one.file))
        with about_field(f"{field}.{'grid' if one.grid else 'points'}", subject):
            layout = layout_of(one, picture.size)
        yield surface_of(one.name, picture, layout, pictures)
        del picture  # Free it before the next is decoded.


def _size_for(surfaces: Sequence[Surface]) -> int:
    grids = (sheet.layout.grid for surface in surfaces for sheet in surface.places.sheets if sheet.layout.grid)
    if grid := next(grids, None):
        return max(round(CELL_SHARE * max(grid.across, grid.down)), LEAST_SIZE)
    return max(max(surfaces[0].width, surfaces[0].height) // COUNTERS_ALONG, LEAST_SIZE) if surfaces else USUAL_SIZE


def _counters(
    design: Design, designs: Sequence[CounterDesign], size: int, files: Files, pictures: Pictures
) -> list[Counter]:
    decks = {deck.name.casefold() for deck in design.decks}
    counters = []
    for one, art in zip(designs, art_of(designs, design.sides, decks, files, "kit.counters"), strict=True):
        pictures.update((raster.name, raster.content) for raster in art)
        longest = size * max(CARD) / 100 if one.at.casefold() in decks else size
        images, side = [_image(raster, longest) for raster in art], side_of(one, design.sides)
        for name in [one.name] if one.count == 1 else [f"{one.name} {n}" for n in range(1, one.count + 1)]:
            counters.append(Counter(name, [Face(name, [image]) for image in images], side, one.at))
    return counters


def _image(raster: Raster, longest: float) -> Image:
    scale = longest / max(raster.width, raster.height)
    return Image(max(round(raster.width * scale), 1), max(round(raster.height * scale), 1), raster.name)


def _placed(counter: Counter, surfaces: Sequence[Surface]) -> Counter:
    """The counter, with the leading zero that a spreadsheet took from its hex put back."""
    if counter.at.isdigit() and surfaces and not surfaces[0].places.find(counter.at):
        return replace(counter, at=f"0{counter.at}") if surfaces[0].places.find(f"0{counter.at}") else counter
    return counter
