"""An after-action report from an archive. It knows no game, and every statement in it comes from the log.

Analysis turns the log into story items, the planner chooses among them and cuts chapters, and the narrator words them.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from domain.errors import UnusableInput
from replay.aar import headings
from replay.aar.analysis.chronicle import Chronicle, joined
from replay.aar.analysis.items import items_of
from replay.aar.analysis.reading import chronicle
from replay.aar.options import SECTIONS, ReportOptions
from replay.aar.planning.outline import outline
from replay.aar.planning.rewrites import Rewrites
from replay.aar.prose.narrator import Narrator
from replay.aar.prose.wording import Told
from replay.aar.sections import authors, unjudged
from replay.aar.sections.appendix import appendix, disputes, particulars
from replay.aar.sections.campaign import loop_of
from replay.aar.sections.charts import charts
from replay.aar.sections.notes import MAPPED, Remarks, shown
from replay.aar.sections.sheets import sheets_at
from replay.commentary.current import current
from replay.commentary.rendering import blocks_of
from replay.document import Block, Document, Heading
from replay.log.archive import Archive
from replay.luck import ledger
from replay.progress import Steps

DEPTHS = ("summary", "standard", "full")


def build(archive: Archive, options: ReportOptions, progress: Steps | None = None) -> Document:
    archive = options.of(archive)
    remarks = remarks_of(archive, options)
    narrator = _narrator(archive, options, remarks)
    story, told = narrator.story, joined(narrator.plan.turns)
    blocks: list[Block] = []
    for heading, section in _sections(archive, options, narrator, progress):
        if edited := list(remarks.edit(section)):
            blocks += [Heading(1, heading), *edited] if heading else edited
    blocks = list(headings.reworded(blocks, remarks.rewrites()))
    game = story.match.edition.game.about.title
    title = remarks.latest("title") or archive.title or story.match.seating.title or game
    subtitle = "An after-action report" + f" of {game}" * (game not in title and not story.open_table)
    facts = unjudged.particulars(story, told) if story.open_table else particulars(story, told, options.seat)
    facts |= authors.particulars(archive.entries, remarks.every) | remarks.particulars()
    subtitle += f". {archive.view}" * bool(archive.view)
    return Document(title, subtitle, blocks, facts, loop=loop_of(story, narrator.plan.turns))


def generated(archive: Archive, options: ReportOptions) -> list[Told]:
    """The generated paragraphs before any rewrite. One is empty if only its rewrite has anything to say."""
    archive = replace(options.of(archive), pictures={})  # With no pictures, a surface's maps cost next to nothing.
    remarks = Remarks([one for one in remarks_of(archive, options).every if one.kind in ("turn", "paragraph")])
    sections = _sections(archive, options, _narrator(archive, options, remarks), None)
    blocks, reworded = (block for _, section in sections for block in section), remarks.rewrites()
    return [block for block in blocks if isinstance(block, Told) and (block.spans or block.id in reworded)]


def extent(archive: Archive, options: ReportOptions) -> tuple[int, int, int]:
    """The position at which the game is set up, and the first and last that the report tells."""
    story = _chronicle(archive, remarks_of(archive, options), ())
    turns = story.between(options.first_turn, options.last_turn)
    return story.turns[0].opens, turns[0].first, turns[-1].last


def remarks_of(archive: Archive, options: ReportOptions) -> Remarks:
    authors = None if options.authors is None else {author.casefold() for author in options.authors}
    return Remarks(current([one for one in archive.commentary if authors is None or one.author.casefold() in authors]))


def _chronicle(archive: Archive, remarks: Remarks, pictured: Collection[int]) -> Chronicle:
    marked = {one.at: one.data["label"] for one in remarks.every if one.kind == "turn"}
    return chronicle(archive.entries, pictured, archive.pictures, marked)


def _narrator(archive: Archive, options: ReportOptions, remarks: Remarks) -> Narrator:
    for what, wanted, known in (("depth", [options.depth], DEPTHS), ("section", options.sections, SECTIONS)):
        if unknown := [name for name in wanted if name not in known]:
            raise UnusableInput(f"A report has no {what} '{unknown[0]}'. Choose from {', '.join(known)}.")
    story = _chronicle(archive, remarks, {one.at for one in remarks.every if one.kind in MAPPED})
    turns, depth = story.between(options.first_turn, options.last_turn), options.depth
    plan = outline(story, turns, items_of(story, turns, depth), depth)
    return Narrator(story, plan, remarks, Rewrites.of(story, remarks.rewrites(), depth), depth)


def _sections(
    archive: Archive, options: ReportOptions, narrator: Narrator, progress: Steps | None
) -> Iterator[tuple[str, Iterable[Block]]]:
    story, turns, remarks = narrator.story, narrator.plan.turns, narrator.remarks
    wanted, brief, told = options.sections, options.depth == "summary", joined(turns)
    progress, steps = progress or (lambda done, total: None), len(narrator.plan.chapters) + 1
    sides, players = {side.seat: side.name for side in story.board.sides}, story.match.seating.players
    on_the_game = shown(story, remarks.within(0, story.turns[0].opens))
    yield "", [*blocks_of(remarks.latest("introduction")), narrator.overview(), *on_the_game]
    if "opening" in wanted:
        yield "The opening position", narrator.opening()
    yield "The plans", authors.accounts("plan", remarks.every, sides, players)
    if "turns" in wanted:
        yield "The course of the game", _chapters(narrator, progress, steps)
    if "turning-points" in wanted:
        yield "Turning points", narrator.turning_points()
    if story.open_table:  # Its dice and findings are matters of record, and follow the story.
        yield from _ending(narrator, sides)
    luck = ledger(archive.entries[: told.last])
    if "charts" in wanted and story.open_table:
        yield "The dice", unjudged.dice(luck, told, brief)
    elif "charts" in wanted:
        yield "Figures and luck" if story.table_side else "Score, losses and luck", charts(story, turns, luck, brief)
    if "disputes" in wanted and story.open_table:
        yield "Findings", unjudged.findings(archive.entries, told, options.depth == "full")
    elif "disputes" in wanted:
        yield "Disputes and corrections", disputes(story, turns)
    if not story.open_table:
        yield from _ending(narrator, sides)
    yield "The sheets at the close", sheets_at(story, story.scenes[told.closes].sheets, told.closes, 2)
    if "appendix" in wanted:
        yield "Appendix", appendix(story, told, luck, archive.entries[-1], brief)
    progress(steps, steps)


def _ending(narrator: Narrator, sides: Mapping[str, str]) -> Iterator[tuple[str, Iterable[Block]]]:
    story, remarks = narrator.story, narrator.remarks
    closing = [narrator.conclusion(), *narrator.illustrator.close(), *blocks_of(remarks.latest("conclusion"))]
    yield "Conclusion" if story.seen_whole or remarks.latest("conclusion") else "At the close", closing
    yield "Post-mortems", authors.accounts("postmortem", remarks.every, sides, story.match.seating.players)


def _chapters(narrator: Narrator, progress: Steps, steps: int) -> Iterator[Block]:
    for done, turns in enumerate(narrator.plan.chapters, 1):
        for index, block in enumerate(narrator.chapter(turns)):
            # A chapter's title changes as the game goes on, so its heading is named for its first turn.
            yield headings.named(block, turns[0].id) if isinstance(block, Heading) and not index else block
        progress(done, steps)
