"""Checks a kit, and lays it out: the maps, the boxes, the tray, and each counter where it begins."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle
from math import isqrt

from domain.chance.throws import is_throw
from domain.errors import Refusal, UnusableInput
from domain.pieces import Handling, Pieces
from domain.pieces.handling import NEUTRAL, plain_face
from domain.pieces.notation import LONGEST_NAME, key
from domain.pieces.orders import MOST_PIECES
from domain.pieces.places import unused
from domain.record.headers import KEYS, TABLE_KEYS
from domain.seating.sides import check_sides
from domain.table.facts import Laid
from domain.table.kit import Counter, Kit
from domain.view.places import Places
from domain.view.surfaces import Change, Face, Layer, Spot, Surface

COLOURS = ("#a23b2c", "#2c5a8c")
_NAMED_COLOURS = {"red": COLOURS[0], "blue": COLOURS[1], "green": "#3d6b35", "black": "#2b2b2b"}
_NAMED_COLOURS |= dict.fromkeys(("grey", "gray"), "#63676b")
TRAY = "Tray"
MOST_TRACKS, MOST_CARDS = 200, 2000
_GAP, _SMALLEST = 10, 40
_TRAY_COLOUR = "#e2dccb"


@dataclass(frozen=True, slots=True)
class Card:
    """One of a pile's cards or chits."""

    pile: str
    face: Face
    side: str


def colours_of(sides: Iterable[str]) -> dict[str, str]:
    """A side whose name begins with a colour has that. Any other has the first of ``COLOURS`` that is left."""
    named = {side: _NAMED_COLOURS.get(side.casefold().partition(" ")[0]) for side in sides}
    if len(set(named.values())) < len(named):
        named = dict.fromkeys(named)
    left = cycle([colour for colour in COLOURS if colour not in named.values()])
    return {side: colour or next(left) for side, colour in named.items()}


def in_play_box(pile: str) -> str:
    return f"{pile} in play"


def discards_box(pile: str) -> str:
    return f"{pile} discards"


def check_kit(kit: Kit) -> None:
    """Raises ``UnusableInput`` unless a table can be laid with this kit."""
    laid(kit)


def cards_of(kit: Kit) -> dict[str, Card]:
    """The contents of every pile, by id."""
    ids = iter(_ids(kit)[len(kit.counters) :])
    return {next(ids): Card(pile.name, _face(one, kit), one.side) for pile in kit.piles for one in pile.contents}


def laid(kit: Kit) -> Laid:
    """The fact that sets the table up. Raises ``UnusableInput``."""
    _check(kit)
    table = Pieces()
    table.lay(Change(kit.surfaces), {})
    handling = Handling(table, {}, makes_boxes=not kit.surfaces)
    counters = dict(zip(_ids(kit), kit.counters, strict=False))
    faces = {piece: _face(counter, kit) for piece, counter in counters.items()}
    try:
        for name in [*kit.boxes, *(box(pile.name) for pile in kit.piles for box in (in_play_box, discards_box))]:
            handling.places.box(name)
    except Refusal as refusal:
        raise UnusableInput(refusal.reason) from None
    spots = {piece: spot for piece, counter in counters.items() if (spot := _opening_spot(counter, handling))}
    name = unused(TRAY, [*table.tabletop.surfaces, *handling.places.new_surfaces])
    trays, waiting = _tray(name, {piece: face for piece, face in faces.items() if piece not in spots})
    for piece, spot in sorted((spots | waiting).items(), key=lambda pair: (pair[1].order, pair[1].height)):
        handling.add(piece, faces[piece], spot, owner=counters[piece].side)
    change, cards = handling.change(), cards_of(kit)
    return Laid(
        change=replace(change, surfaces=[*kit.surfaces, *change.surfaces, *trays]),
        turn=kit.turn or None,
        phase=kit.phase or None,
        tracks=kit.tracks,
        to_move=kit.sides[0],
        tray=name if trays else "",
        owners=handling.owners,
        piles={pile.name: [one for one, card in cards.items() if card.pile == pile.name] for pile in kit.piles},
        remarks=kit.remarks,
    )


def _every_counter(kit: Kit) -> list[Counter]:
    return [*kit.counters, *(counter for pile in kit.piles for counter in pile.contents)]


def _check(kit: Kit) -> None:
    check_sides(kit.sides, (*KEYS, *TABLE_KEYS))
    counters = _every_counter(kit)
    for things, number, most in [
        ("counters and cards", len(counters), MOST_PIECES),
        ("cards in its cups and decks", len(counters) - len(kit.counters), MOST_CARDS),
        ("tracks", len(kit.tracks), MOST_TRACKS),
    ]:
        if number > most:
            raise UnusableInput(f"A table may have {most:,} {things}, and this one has {number:,}.")
    _check_names("box", kit.boxes)
    _check_names("cup or deck", [pile.name for pile in kit.piles])
    _check_unique("map", [surface.name for surface in kit.surfaces])
    _check_unique("counter's id", [counter.id for counter in counters if counter.id])
    for counter in counters:
        if not (counter.id or counter.name.strip()):
            raise UnusableInput("A counter has no name. Give each one a name.")
        if counter.side and counter.side not in kit.sides:
            sides = " and ".join(kit.sides)
            raise UnusableInput(f"The counter '{counter.name}' is of the side '{counter.side}'. The sides are {sides}.")
        if counter.spot and all(counter.spot.surface != surface.name for surface in kit.surfaces):
            raise UnusableInput(f"The counter '{counter.name}' lies on '{counter.spot.surface}', which is no map here.")


def _check_names(what: str, names: Sequence[str]) -> None:
    if any(not 0 < len(name.strip()) <= LONGEST_NAME for name in names):
        raise UnusableInput(f"The name of each {what} must have from 1 to {LONGEST_NAME} characters.")
    _check_unique(what, list(map(key, names)))


def _check_unique(what: str, names: Sequence[str]) -> None:
    if twice := [name for name, number in Tally(names).items() if number > 1]:
        raise UnusableInput(f"More than one {what} is called '{twice[0]}'. Give each a name of its own.")


def _ids(kit: Kit) -> list[str]:
    """The id of each counter and then of each card. They follow from the kit alone, so they betray no draw."""
    counters = _every_counter(kit)
    sharing = Tally(key(counter.id or counter.name) for counter in counters)
    numbers: dict[str, Iterator[int]] = {}

    def made_for(name: str) -> str:
        if not is_throw(f"draw {name}"):  # Or declaring its draw would read as asking for one.
            name = f"({name})"
        if sharing[key(name)] <= 1:
            return name
        numbered = (f"{name} ({number})" for number in numbers.setdefault(key(name), count(1)))
        return next(one for one in numbered if key(one) not in sharing)

    return [counter.id or made_for(" ".join(counter.name.split())) for counter in counters]


def _face(counter: Counter, kit: Kit) -> Face:
    if not counter.faces:
        return plain_face(counter.name, colours_of(kit.sides).get(counter.side, NEUTRAL))
    up = counter.up % len(counter.faces)
    first, *rest = [*counter.faces[up:], *counter.faces[:up]]
    return replace(first, others=rest or first.others)


def _opening_spot(counter: Counter, handling: Handling) -> Spot | None:
    try:
        return counter.spot or (handling.places.find(counter.at) if counter.at else None)
    except Refusal as refusal:
        raise UnusableInput(f"The counter '{counter.name}' cannot begin where it is put. {refusal}") from None


def _tray(name: str, faces: dict[str, Face]) -> tuple[list[Surface], dict[str, Spot]]:
    """A surface with the faces side by side in rows, if there are any, and the spot of each."""
    if not faces:
        return [], {}
    sizes = {piece: _room_for(face) for piece, face in faces.items()}
    width = max(800, isqrt(2 * sum(across * down for across, down in sizes.values())), *(w for w, _ in sizes.values()))
    spots, x, y, bottom = {}, 0, 0, 0
    for piece, (across, down) in sizes.items():
        if x + across > width:
            x, y = 0, bottom
        spots[piece] = Spot(name, x + across // 2, y + down // 2, "tray")
        x, bottom = x + across, max(bottom, y + down)
    ground = Layer(0, 0, width, bottom, colour=_TRAY_COLOUR)
    return [Surface(name, width, bottom, [ground], Places(elsewhere="tray"))], spots


def _room_for(face: Face) -> tuple[int, int]:
    across = max([_SMALLEST, *(image.width for image in face.images)])
    down = max([_SMALLEST, *(image.height for image in face.images)])
    return across + _GAP, down + _GAP
