"""An after-action report from an archive. It knows no game, and every statement in it comes from the log."""

from collections.abc import Callable, Iterable, Iterator

from domain.errors import UnusableInput
from replay.aar.analysis.chronicle import chronicle
from replay.aar.options import SECTIONS, ReportOptions
from replay.aar.prose.diary import Diarist
from replay.aar.prose.narrator import Narrator
from replay.aar.sections.appendix import appendix, disputes, particulars
from replay.aar.sections.charts import charts
from replay.aar.sections.notes import MAPPED, Remarks, shown
from replay.aar.sections.sheets import sheets_at
from replay.aar.tabletop.narrator import TableNarrator
from replay.aar.tabletop.story import story_of
from replay.commentary.current import current
from replay.commentary.markdown import blocks_of
from replay.document import Block, Document, Heading
from replay.log.archive import Archive
from replay.luck import ledger
from replay.projection.untrusted import usable_edition

Progress = Callable[[int, int], None]
TURNING_POINTS = {"summary": 4, "standard": 6, "full": 8}


def build(archive: Archive, options: ReportOptions, progress: Progress | None = None) -> Document:
    about = usable_edition(archive.entries[0]).game.about
    _check(options)
    archive, progress = options.of(archive), progress or (lambda done, total: None)
    remarks, subtitle = _remarks(archive, options), "An after-action report"
    if about.has.surfaces:
        table = TableNarrator(archive, options, remarks)
        title = remarks.latest("title") or table.story.title
        sections, facts = table.sections(progress), table.particulars()
    else:
        story = chronicle(archive.entries, {one.at for one in remarks.every if one.kind in MAPPED}, archive.pictures)
        teller = Diarist if story.table_side else Narrator
        narrator = teller(story, story.between(options.first_turn, options.last_turn), remarks, options.depth)
        title = remarks.latest("title") or story.match.seating.title or about.title
        subtitle += f" of {about.title}" * (about.title not in title)
        sections = _sections(archive, options, narrator, progress)
        facts = particulars(story, narrator.told, options.seat)
    blocks: list[Block] = []
    for heading, section in sections:
        if edited := list(remarks.edit(section)):
            blocks += [Heading(1, heading), *edited] if heading else edited
    if archive.view:
        subtitle += f". {archive.view}"
    return Document(title, subtitle, blocks, facts | remarks.particulars())


def extent(archive: Archive, options: ReportOptions) -> tuple[int, int, int]:
    """The position at which the game is set up, and the first and last that the report tells."""
    if usable_edition(archive.entries[0]).game.about.has.surfaces:
        table = story_of(archive.entries, _remarks(archive, options).every)
        chapters = table.between(options.first_turn, options.last_turn)
        return table.chapters[0].opens, chapters[0].first, chapters[-1].last
    story = chronicle(archive.entries, ())
    turns = story.between(options.first_turn, options.last_turn)
    return story.turns[0].opens, turns[0].first, turns[-1].last


def _check(options: ReportOptions) -> None:
    for what, wanted, known in (
        ("depth", [options.depth], tuple(TURNING_POINTS)),
        ("section", options.sections, SECTIONS),
    ):
        if unknown := [name for name in wanted if name not in known]:
            raise UnusableInput(f"A report has no {what} '{unknown[0]}'. Choose from {', '.join(known)}.")


def _remarks(archive: Archive, options: ReportOptions) -> Remarks:
    authors = None if options.authors is None else {author.casefold() for author in options.authors}
    return Remarks(current([one for one in archive.commentary if authors is None or one.author.casefold() in authors]))


def _sections(
    archive: Archive, options: ReportOptions, narrator: Narrator | Diarist, progress: Progress
) -> Iterator[tuple[str, Iterable[Block]]]:
    story, turns, remarks, told = narrator.story, narrator.turns, narrator.remarks, narrator.told
    wanted, brief = options.sections, options.depth == "summary"
    on_the_game = shown(story, remarks.within(0, story.turns[0].opens))
    yield "", [*blocks_of(remarks.latest("introduction")), narrator.overview(), *on_the_game]
    if "opening" in wanted:
        yield "The opening position", narrator.opening()
    if "turns" in wanted:
        yield "The course of the game", _chapters(narrator, progress)
    if "turning-points" in wanted:
        yield "Turning points", narrator.turning_points(TURNING_POINTS[options.depth])
    luck = ledger(archive.entries[: told.last])
    if "charts" in wanted:
        yield "Figures and luck" if story.table_side else "Score, losses and luck", charts(story, turns, luck, brief)
    if "disputes" in wanted:
        yield "Disputes and corrections", disputes(story, turns)
    yield "Conclusion", [narrator.conclusion(), *blocks_of(remarks.latest("conclusion"))]
    yield "The sheets at the close", sheets_at(story, story.scenes[told.closes].sheets, told.closes, 2)
    if "appendix" in wanted:
        yield "Appendix", appendix(story, told, luck, archive.entries[-1], brief)
    progress(len(narrator.chapters) + 1, len(narrator.chapters) + 1)


def _chapters(narrator: Narrator | Diarist, progress: Progress) -> Iterator[Block]:
    for done, chapter in enumerate(narrator.chapters, 1):
        yield from narrator.chapter(chapter)
        progress(done, len(narrator.chapters) + 1)
