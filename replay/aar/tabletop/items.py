"""An open table's story items: what its players said and rolled, and what left the board. No rule gives an outcome."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf, sqrt

from domain.prose import counted, listed
from domain.view.story import Item
from domain.view.surfaces import Tabletop
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.tabletop.exchanges import Exchange, best, exchanges, length, passages, without_repeats
from replay.audit.likeness import identity

WORDS = {"summary": 600, "standard": 2000, "full": inf}
"""For the talk of the whole report."""
NAMES = {"summary": 3, "standard": 6, "full": None}
"""The most names in a list of pieces."""
HANDFUL = 5
FEW_MOVES = 8
"""If no more pieces than this changed place in a turn, each is told. Otherwise the maps show them."""


def table_items(story: Chronicle, turns: Sequence[Chapter], depth: str) -> Iterator[Item]:
    for exchange in _talk(turns, depth):
        for line in exchange:
            yield Item("remark", line.positions, line.text, speaker=line.player, rolls=line.rolls)
    minor = _minor_pieces(story) if depth != "full" else set()
    for turn in turns:
        before, after = (story.scenes[at].summary for at in (turn.opens, turn.closes))
        if before.tabletop and after.tabletop:
            yield from _moves(turn, before.tabletop, after.tabletop)
            touched = {piece: at for piece, at in _last_touches(turn).items() if piece not in minor}
            yield from _departures(touched, before.tabletop, after.tabletop, story.main_surface, NAMES[depth])
        changed = [f"{track} stood at {now}" for track, now in after.tracks.items() if before.tracks.get(track) != now]
        if 0 < len(changed) <= FEW_MOVES:
            yield Item("tracks", [turn.closes], listed(changed))


def _talk(turns: Sequence[Chapter], depth: str) -> Iterator[Exchange]:
    """A talkative turn gets more room than a quiet one, though not in proportion."""
    said: set[str] = set()
    talk = [exchanges(passages(turn.steps)) for turn in turns]
    sizes = [sum(map(length, every)) for every in talk]
    if sum(sizes) <= WORDS[depth]:
        yield from (exchange for every in talk for exchange in every)
        return
    share = WORDS[depth] / sum(map(sqrt, sizes))
    for every, size in zip(talk, sizes, strict=True):
        yield from best(list(without_repeats(every, said)), share * sqrt(size))


def _last_touches(turn: Chapter) -> dict[str, int]:
    return {piece: position for position, step in turn.steps.items() for piece in step.pieces}


def _minor_pieces(story: Chronicle) -> set[str]:
    """Pieces whose going is no news: the unnamed, markers made in play by the handful, and those that come back."""
    positions = [story.turns[0].opens, *(turn.closes for turn in story.turns)]
    tables = [table for at in positions if (table := story.scenes[at].summary.tabletop)]
    names = {piece: face.name.strip() for table in tables for piece, face in table.faces.items()}
    made = Counter(name for piece, name in names.items() if piece not in tables[0].faces)
    minor = {piece for piece, name in names.items() if not name or made[name] >= HANDFUL}
    on_board = [{piece for piece, spot in one.spots.items() if spot.surface == story.main_surface} for one in tables]
    gone: set[str] = set()
    for before, after in pairwise(on_board):
        minor |= gone & after
        gone |= before - after
    return minor


def _moves(turn: Chapter, before: Tabletop, after: Tabletop) -> Iterator[Item]:
    touched = _last_touches(turn)
    was, now = (
        {piece: table.spots[piece].place_name() for piece in touched if piece in table.spots}
        for table in (before, after)
    )
    moved = [piece for piece, at in now.items() if at and at != was.get(piece) and after.faces[piece].name.strip()]
    if moved and len(touched) <= FEW_MOVES:
        words = listed(f"{after.faces[piece].name.strip()} was at {now[piece]}" for piece in moved)
        yield Item("moves", [*sorted({touched[piece] for piece in moved}), turn.closes], words, pieces=moved)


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
        named = Counter(before.faces[piece].name.strip() or "an unnamed piece" for piece in pieces).most_common(most)
        names = [name if count == 1 else f"{count} \N{MULTIPLICATION SIGN} {name}" for name, count in named]
        if rest := len(pieces) - sum(count for _, count in named):
            names.append(counted(rest, "other piece"))
        words = f"{f'Moved from {board} to {surface}' if surface else f'Taken off {board}'}: {listed(names)}"
        yield Item("departure", sorted({touched[piece] for piece in pieces}), words, pieces=pieces, how=surface)
