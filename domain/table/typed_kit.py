"""A kit in a record's ``[position]``: lines that a person types, or a whole set-up that an export has written."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from domain.errors import Refusal, UnusableInput
from domain.game import PositionError, Setup
from domain.pieces.notation import items, new_name, unquote
from domain.table.kit import Counter, Kit, Pile
from domain.view.places import Places
from domain.view.surfaces import Face, Image

MAP = "Map"
"""The name of the surface that a record's ``Map:`` gives."""
_WRITTEN = "setup "
_LINE_LENGTH = 100
_BLANK, _TYPE = "#f4efe2", 14
_LINE = re.compile(r"(deck|cup|box|track) (.+?)(?: ?: ?(.+))?", re.IGNORECASE)
_USAGE = "Write 'deck NAME: CARD, CARD', 'cup NAME: CHIT, CHIT', 'box NAME' or 'track NAME: NUMBER'."


def kit_of(setup: Setup) -> Kit:
    """The pinned kit, with what a typed position adds. Raises ``PositionError``."""
    return with_lines(Kit.from_data(setup.data), setup.position or ())


def with_lines(kit: Kit, lines: Sequence[str]) -> Kit:
    """The kit that a record's headers gave, with what its position adds. Raises ``PositionError``."""
    if written := [index for index, line in enumerate(lines) if line.startswith(_WRITTEN)]:
        try:
            kit = _written_out(kit, "".join(lines[index].removeprefix(_WRITTEN) for index in written))
        except (ValueError, RecursionError, UnusableInput):
            message = "These 'setup' lines have been changed or cut short. Export the record again."
            raise PositionError(written[0], message) from None
    for index, line in enumerate(lines):
        try:
            kit = kit if line.startswith(_WRITTEN) else _with_line(kit, line)
        except Refusal as refusal:
            raise PositionError(index, str(refusal)) from None
    return kit


def lines_for(kit: Kit) -> Sequence[str] | None:
    """The whole kit but for its pictures, unless a record's headers say all that there is."""
    bare = [one for one in kit.surfaces[:1] if one.name == MAP and _is_bare(one.places)]
    if kit.as_data() == Kit(kit.name, kit.sides, bare).as_data():
        return None
    text = json.dumps(_without_pictures(kit).as_data(), separators=(",", ":"), sort_keys=True).replace(" ", r"\u0020")
    return [_WRITTEN + text[start : start + _LINE_LENGTH] for start in range(0, len(text), _LINE_LENGTH)]


def _is_bare(places: Places) -> bool:
    return not (places.sheets or places.landmarks or places.elsewhere)


def _written_out(headed: Kit, text: str) -> Kit:
    """The kit in ``text``, with the name, sides and map picture that the headers gave."""
    kit = Kit.from_data(json.loads(text))
    surfaces = list(kit.surfaces)
    for ours, given in zip(surfaces, headed.surfaces, strict=False):
        if (ours.width, ours.height) == (given.width, given.height):
            surfaces[0] = replace(ours, layers=given.layers)
    return replace(kit, name=headed.name, sides=headed.sides, surfaces=surfaces)


def _without_pictures(kit: Kit) -> Kit:
    def plainly(counters: Sequence[Counter]) -> list[Counter]:
        return [replace(counter, faces=list(map(_blanked, counter.faces))) for counter in counters]

    return replace(
        kit,
        surfaces=[replace(one, layers=[replace(layer, picture="") for layer in one.layers]) for one in kit.surfaces],
        counters=plainly(kit.counters),
        piles=[replace(pile, contents=plainly(pile.contents)) for pile in kit.piles],
    )


def _blanked(face: Face) -> Face:
    """A pictured face as a blank with its name. It keeps its size, on which its place in the tray depends."""
    images = face.images
    if any(image.picture for image in images):
        width, height = max(image.width for image in images), max(image.height for image in images)
        images = [Image(width, height, background=_BLANK), Image(width, min(height, _TYPE), text=face.name)]
    return replace(face, images=images, others=list(map(_blanked, face.others)))


def _with_line(kit: Kit, line: str) -> Kit:
    found = _LINE.fullmatch(line)
    match (found[1].casefold(), new_name(found[2], f"a {found[1]}"), found[3]) if found else None:
        case "box", name, None:
            return replace(kit, boxes=[*kit.boxes, name])
        case "track", name, str(value) if re.fullmatch("-?[0-9]{1,9}", value):
            return replace(kit, tracks={**kit.tracks, name: int(value)})
        case "deck" | "cup" as kind, name, str(contents):
            earlier = [card for pile in kit.piles if pile.name == name for card in pile.contents]
            cards = [*earlier, *(Counter(unquote(card)) for card in items(contents))]
            others = [pile for pile in kit.piles if pile.name != name]
            return replace(kit, piles=[*others, Pile(name, cards, "cup" if kind == "cup" else "deck")])
    raise Refusal("notation", "That is no part of a table's set-up.", _USAGE)
