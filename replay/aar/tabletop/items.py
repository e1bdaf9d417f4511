"""An open table's story items: what its players said and rolled, and what left the board. No rule gives an outcome."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Literal

from domain.prose import counted, listed
from domain.view.story import ROUTINE, Item
from domain.view.surfaces import Tabletop
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.tabletop.exchanges import best, exchanges, length, passages, quotable, without_repeats
from replay.aar.tabletop.paragraphs import FOLLOWS
from replay.aar.tabletop.sides import owners_of
from replay.audit.likeness import identity

WORDS = {"summary": 600, "standard": 2000, "full": inf}
"""The most words of talk in a whole report."""
NAMES = {"summary": 3, "standard": 6, "full": None}
"""The most names in a list of pieces."""
HANDFUL = 5
FEW_STEPS = 20
"""If a turn handled pieces in no more steps than this, each is told. Otherwise the maps show them."""
FEW_TRACKS = 8


def table_items(story: Chronicle, turns: Sequence[Chapter], depth: str) -> Iterator[Item]:
    yield from _talk(turns, WORDS[depth])
    minor = _minor_pieces(story) if depth != "full" else set()
    for turn in turns:
        before, after = (story.scenes[at].summary for at in (turn.opens, turn.closes))
        yield from _steps(turn)
        if before.tabletop and after.tabletop:
            touched = {piece: at for piece, at in _last_touches(turn).items() if piece not in minor}
            yield from _departures(touched, before.tabletop, after.tabletop, story.main_surface, NAMES[depth])
        changed = [f"{track} stood at {now}" for track, now in after.tracks.items() if before.tracks.get(track) != now]
        if 0 < len(changed) <= FEW_TRACKS:
            yield Item("tracks", [turn.closes], listed(changed))
    yield from _census(story, turns[0].opens, "opening")
    yield from _census(story, turns[-1].closes, "close")


def _talk(turns: Sequence[Chapter], room: float) -> Iterator[Item]:
    """All of the talk if there is room, or else the best exchanges, each of them whole."""
    said: set[str] = set()
    talk = [exchanges(passages(turn.steps)) for turn in turns]
    quoted = [exchange for every in talk for exchange in every]
    if crowded := sum(map(length, quoted)) > room:
        quoted = best([list(without_repeats(every, said)) for every in talk], room)
    for exchange in quoted:
        for index, line in enumerate(exchange):
            merit = quotable(line) * crowded
            yield Item(
                "remark",
                line.positions,
                line.text,
                weight=ROUTINE + merit,
                how=FOLLOWS * bool(index),
                headline=f"“{line.text}”" * bool(merit),
                speaker=line.player,
                rolls=line.rolls,
            )


def _census(story: Chronicle, position: int, part: Literal["opening", "close"]) -> Iterator[Item]:
    """What lay on the main map. A side's pieces are named, if they are few and the game says whose they are."""
    table, board, owners = story.scenes[position].summary.tabletop, story.main_surface, owners_of(story)
    if not table or not board:
        return
    there = [piece for piece, spot in table.spots.items() if spot.surface == board]
    yield Item("census", [position], f"the map had {counted(len(there), 'piece')} on it", part=part)
    for seat in story.seats:
        if own := [piece for piece in there if owners.get(piece) == seat]:
            words = f"{story.side(seat)} had {_named(own, table, NAMES['standard'])}"
            yield Item("census", [position], words, seat, part=part, pieces=own)


def _last_touches(turn: Chapter) -> dict[str, int]:
    return {piece: position for position, step in turn.steps.items() for piece in step.pieces}


def _minor_pieces(story: Chronicle) -> set[str]:
    """Pieces whose going is no news: the unnamed, markers made by the handful, and those that come back or go home."""
    positions = [story.turns[0].opens, *(turn.closes for turn in story.turns)]
    tables = [table for at in positions if (table := story.scenes[at].summary.tabletop)]
    names = {piece: face.name.strip() for table in tables for piece, face in table.faces.items()}
    made = Counter(name for piece, name in names.items() if piece not in tables[0].faces)
    if not tables:
        return set()
    minor = {piece for piece, name in names.items() if not name or made[name] >= HANDFUL}
    first, last = tables[0].spots, tables[-1].spots
    minor |= {piece for piece, spot in last.items() if piece in first and first[piece].surface == spot.surface}
    on_board = [{piece for piece, spot in one.spots.items() if spot.surface == story.main_surface} for one in tables]
    gone: set[str] = set()
    for before, after in pairwise(on_board):
        minor |= gone & after
        gone |= before - after
    return minor


def _steps(turn: Chapter) -> Iterator[Item]:
    """A short turn's steps, in the words of the log. A roll is told with the talk."""
    steps = {at: step for at, step in turn.steps.items() if step.pieces and not step.rolls and step.kind != "roll"}
    if len(steps) <= FEW_STEPS:
        yield from (Item("step", [at], step.text.removesuffix("."), pieces=step.pieces) for at, step in steps.items())


def _named(pieces: Sequence[str], table: Tabletop, most: int | None) -> str:
    named = Counter(table.faces[piece].name.strip() or "an unnamed piece" for piece in pieces).most_common(most)
    names = [name if count == 1 else f"{count} \N{MULTIPLICATION SIGN} {name}" for name, count in named]
    rest = len(pieces) - sum(count for _, count in named)
    return listed([*names, counted(rest, "other piece")] if rest else names)


def _departures(
    touched: Mapping[str, int], before: Tabletop, after: Tabletop, board: str, most: int | None
) -> Iterator[Item]:
    """What lay on the board as the turn opened, and did not at its close. ``touched`` says when each last moved."""
    gone = defaultdict[str, list[str]](list)
    for piece, spot in before.spots.items():
        now = after.spots[piece].surface if piece in after.spots else ""
        if spot.surface == board != now and identity(piece) and piece in touched:
            gone[now].append(piece)
    for surface, pieces in gone.items():
        where = f"Moved from {board} to {surface}" if surface else f"Taken off {board}"
        words = f"{where}: {_named(pieces, before, most)}"
        yield Item("departure", sorted({touched[piece] for piece in pieces}), words, pieces=pieces, how=surface)
