"""The parts of a report that are a matter of record: its particulars, the disputes and the appendix."""

from collections.abc import Iterator, Sequence

from config.games import differences
from domain.options import ON
from domain.prose import capitalised, number, spelled_count
from domain.view.story import Item
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.prose.battles import combat_table
from replay.aar.prose.wording import Sentence, Told, prose, sentence, short_list
from replay.document import Block, Heading, Items, Span, Table
from replay.log.entry import Entry
from replay.luck.ledger import Ledger
from replay.luck.rolls import Row
from replay.projection.untrusted import blaming
from replay.views.names import bot_name
from replay.views.text import shown

DICE = {"server": "Thrown by the server", "declared": "Declared by the players"}
MOST_VALUES = 6
"""How many values unlike the bundled ones are spelled out. The audit lists them all."""


def particulars(story: Chronicle, told: Chapter, seat: str | None) -> dict[str, str]:
    table, setup, about = story.match.seating, story.match.edition.setup, story.match.edition.game.about
    result = story.result(told)
    scenario = about.scenarios.get(setup.scenario, setup.scenario)
    facts = {
        "Game": about.title,
        "Scenario": "A typed position" if setup.position is not None else scenario,
        **{
            f"{side.name} ({side.seat})": _player(story, side.seat)
            for side in story.board.sides
            if side.seat in story.match.seats
        },
        "Turns": capitalised(told.name),
        "Options": "; ".join(_options(story)) or "The default readings",
        "Values unlike the bundled ones": short_list(_values(story), MOST_VALUES),
        "Dice": DICE[table.dice],
        "Point of view": capitalised(story.side(seat)) if seat else "",
        "Result": about.glossary.outcome(result) if result else f"Undecided as of {told.label}",
    }
    return {title: text for title, text in facts.items() if text}


def _player(story: Chronicle, seat: str) -> str:
    name, bot = story.match.seating.players.get(seat), story.match.seating.bots.get(seat)
    if bot:
        usual = bot_name(bot, story.match.edition.game.about)
        return usual if name == usual else f"{name}, a bot" if name else f"A bot ({bot})"
    return name or "Not named"


def _options(story: Chronicle) -> Iterator[str]:
    setup = story.match.edition.setup
    for reading in story.match.edition.game.about.readings:
        if (choice := setup.readings.get(reading.id, reading.default)) != reading.default:
            yield f"{reading.id} = {choice}"
        if (adopted := story.match.seating.business.readings.get(reading.id, choice)) != choice:
            yield f"{reading.id} = {adopted}, adopted in play"
    offered = {option.id: option for option in story.match.edition.game.about.options}
    for name, value in setup.options.items():
        title = offered[name].title if name in offered else name
        yield title if value == ON else f"{title}: {value}"


def _values(story: Chronicle) -> list[str]:
    setup = story.match.edition.setup
    with blaming(1, "the pinned data cannot be compared with the bundled data"):
        unlike = differences(setup.game, story.match.edition.data)
    return [
        value.what
        if isinstance(value.pinned, list)
        else f"{value.what} {shown(value.pinned)} (for {shown(value.bundled)})"
        for value in unlike
    ]


def disputes(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Block]:
    """List the disputes and other business, which no rewind undoes, and the corrections that followed."""
    minutes = [
        [
            Span(f"{capitalised(turn.label)}, position {moment.position}. ", bold=True),
            Span(moment.caption.text),
        ]
        for turn in turns
        for moment in story.moments[turn.first - 1 : turn.last]
        if moment.business or (moment.live and moment.caption.kind == "verdict")
    ]
    if minutes:
        yield Items(minutes)
    else:
        yield prose("disputes", ["No ruling was disputed, and nothing was corrected or taken back."], [turns[-1].last])


def appendix(story: Chronicle, told: Chapter, luck: Ledger, head: Entry, brief: bool) -> Iterator[Block]:
    rolls = [row for row in luck.rolls if row.position >= told.first]
    battles = [battle for battle in story.battles if told.first <= battle.position <= told.last]
    grounds = _standing([battle.dropped for battle in battles], "combat")
    if story.table_side:
        grounds = spelled_count(len({one.caption.declaration for one in told.moments} - {None}), "declared fact")
    extent = sentence(f"the report rests on {grounds} and {_standing([row.dropped for row in rolls], 'roll')}")
    log = f"{extent} " * (not story.open_table) + f"The log has {head.position} events, and its head hash is "
    said = Sentence(f"{log}{head.hash}.", [Item("record", [head.position])])
    yield Told([Span(log), Span(head.hash, code=True), Span(".")], "hash", sentences=[said])
    if story.open_table:
        return
    yield prose("credit", [story.match.edition.game.about.credit, story.board.credit], [1])
    if battles and not brief:
        yield from (Heading(2, "Every combat"), combat_table(story, battles))
    if rolls and not brief:
        yield Heading(2, "Every roll")
        yield Table(("Position", "Turn", "Side", "For", "Roll"), [_roll(row) for row in rolls])


def _standing(dropped: Sequence[bool], noun: str) -> str:
    """A count in words, such as ``one combat (not counting one taken back)``."""
    more = f" (not counting {number(sum(dropped))} taken back)" * any(dropped)
    return spelled_count(len(dropped) - sum(dropped), noun) + more


def _roll(row: Row) -> list[str]:
    faces = " and ".join(map(str, row.faces)) + " (dropped)" * row.dropped
    return [str(row.position), row.turn, row.thrower or "either", row.purpose, faces]
