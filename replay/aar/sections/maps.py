"""The report's maps."""

from collections.abc import Collection, Iterator

from domain.view.captions import Arrow
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.diagram import Marks, diagram
from replay.document import Map

ATTACKS = 6
"""How many are drawn on a map of several turns."""
MARCHES = 2
"""How many of each side's are drawn on a map of one turn. A map of several has one."""
LONG_MARCH = 4
"""The fewest areas on the path of a move that is drawn as a march."""


def map_at(
    story: Chronicle, name: str, position: int, caption: str, marks: Marks | None = None, crop: Collection[str] = ()
) -> Map:
    svg = diagram(story.board, story.scenes[position].summary, marks, crop=crop, painter=story.painter, page=True)
    return Map(name, svg, caption, position)


def has_something(story: Chronicle, position: int) -> bool:
    """Whether a map would be more than an empty grid. Counters that wait in boxes beside it do not count."""
    summary, areas = story.scenes[position].summary, story.board.areas
    land = {area.id for area in areas if not area.off_map} or {area.id for area in areas}
    return bool(story.board.scan or land & {*summary.control, *(piece.at for piece in summary.pieces.values())})


def chapter_map(story: Chronicle, chapter: Chapter) -> Map:
    """The position at the close, cropped to the action."""
    colours = {side.seat: side.colour for side in story.board.sides}
    before, after = (story.scenes[at].summary.control for at in (chapter.opens, chapter.closes))
    washes = {area: colours[seat] for area, seat in after.items() if before.get(area) != seat}
    battles = chapter.battles
    if len(chapter.turns) > 1:
        lasting = {one.target: one for one in battles if one.took and washes.get(one.target) == colours[one.seat]}
        battles = sorted(lasting.values(), key=lambda one: (-story.worth(one.target), -one.clash.defence))[:ATTACKS]
    attacks = dict.fromkeys(Arrow(colours[battle.seat], (battle.origin, battle.target)) for battle in battles)
    arrows = [*(march for seat in story.seats for march in _marches(chapter, seat, washes)), *attacks]
    crop = _action(story, {area for arrow in arrows for area in arrow.path}, set(washes))
    over = chapter.last < story.turns[-1].last
    caption = f"{'After' if over or story.match.summary().result else 'In'} turn {chapter.turns[-1]}"
    caption += f", with the ground won since the start of {chapter.turns[0]}." if len(chapter.turns) > 1 else "."
    return map_at(story, f"map-{chapter.closes}", chapter.closes, caption, Marks(caption, (), washes, arrows), crop)


def _action(story: Chronicle, arrowed: set[str], changed: set[str]) -> set[str]:
    """The areas to crop to. One far from the rest is left out, unless it is a capital or an objective."""
    busy = arrowed | changed
    in_company = {area for border in story.board.borders if busy.issuperset(border.areas) for area in border.areas}
    return arrowed | {area for area in changed if area in in_company or story.worth(area)} or changed


def _marches(chapter: Chapter, seat: str, changed: Collection[str]) -> Iterator[Arrow]:
    """The longest moves that ended on ground won, leaving out any that treads another's path."""
    moves = [
        arrow for one in chapter.moments if one.seat == seat for arrow in one.caption.arrows if arrow.kind == "move"
    ]
    most = MARCHES if len(chapter.turns) == 1 else 1
    trodden: list[set[str]] = []
    for move in sorted(moves, key=lambda move: -len(move.path)):
        fresh = not any(len(path.intersection(move.path)) > 1 for path in trodden)
        if fresh and len(trodden) < most and len(move.path) >= LONG_MARCH and move.path[-1] in changed:
            trodden.append(set(move.path))
            yield move
