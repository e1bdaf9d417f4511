"""A position of an imported game as the kit of a new one. It holds only what the import shows to every reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from domain.errors import UnusableInput
from domain.match import Match
from domain.prose import counted, listed
from domain.table.kit import Counter, Kit, Pile
from domain.table.opening import check_kit
from domain.table.state import State
from domain.view.surfaces import Face, Spot
from replay.audit.likeness import STAND_IN

UNNAMED_SIDES = ("First", "Second")
NO_HANDS = "The import holds no hands and no invisible pieces, so any that the players had are missing."
REVEAL = "To have them, import the logs again with hidden things revealed, if both players agree."
ALL_SHOWN = "The import revealed everything, so its hands and face-down pieces lie open to both sides."


def kit_from(match: Match, sides: Sequence[str] = ()) -> Kit:
    """The table as it lies. Its ``remarks`` say which hidden things it lacks."""
    state = match.state
    if not isinstance(state, State) or match.edition.playable:
        raise UnusableInput("Only a VASSAL import is played on in this way. Fork this game, or resume it.")
    table = state.tabletop
    if not table.spots:
        raise UnusableInput("Nothing lies on the table at that position. Choose a later one.")
    counters, decks, unknown = [], defaultdict(list), defaultdict[str, int](int)
    for piece, spot in sorted(table.spots.items(), key=lambda pair: (pair[1].order, pair[1].height)):
        counter = _counter(piece, table.faces[piece], spot)
        if spot.in_deck and piece.startswith(STAND_IN):
            unknown[spot.at] += 1
        elif spot.in_deck and state.revealed:
            decks[spot.at].append(replace(counter, spot=None))
        else:
            counters.append(counter)
    masked = sum(counter.id.startswith(STAND_IN) for counter in counters)
    return Kit(
        name=Kit.from_data(match.edition.setup.data).name,
        sides=sides or _sides(state),
        surfaces=[replace(surface, private=False) for surface in table.surfaces.values()],
        counters=counters,
        tracks=dict(state.tracks),
        piles=[Pile(name, cards) for name, cards in decks.items()],
        turn=state.turn,
        phase=state.phase,
        remarks=[ALL_SHOWN] if state.revealed else list(_lacking(unknown, masked)),
    )


def _counter(piece: str, face: Face, spot: Spot) -> Counter:
    hidden = piece.startswith(STAND_IN)
    faces = [replace(one, others=(), masked=hidden, condition="") for one in (face, *face.others)]
    return Counter(face.name or piece, faces, spot=replace(spot, in_deck=False), id=piece)


def _sides(state: State) -> Sequence[str]:
    """The sides that the players took, or failing that their names, if a side may be so called."""
    for names in (state.sides.values(), state.sides):
        if len(distinct := list(dict.fromkeys(filter(None, names)))) == len(UNNAMED_SIDES):
            with suppress(UnusableInput):
                check_kit(Kit(sides=distinct))
                return distinct
    return UNNAMED_SIDES


def _lacking(unknown: dict[str, int], masked: int) -> Iterator[str]:
    if unknown:
        decks = listed(f"{counted(count, 'card')} in {name}" for name, count in unknown.items())
        yield f"The import does not know the hidden cards of its decks, so these are left out: {decks}."
    if masked:
        yield f"The import has only the back of {counted(masked, 'face-down piece')}, which cannot be turned up."
    yield f"{NO_HANDS} {REVEAL}"
