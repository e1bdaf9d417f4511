"""What a ruling rests on, and why each part of it held."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from domain.assumptions import ExplainsShifts, ShowsStated
from domain.game import About
from domain.prose import listed
from domain.rulings import Input, Modifier, Ruling, Source
from domain.view.workings import Working
from replay.dossier.memory import Memory
from replay.dossier.model import Explained, Ground, ReadingUsed, Supply
from replay.log.entry import Entry
from replay.views.text import shown

_COMMON_RULES = {
    "dispute": "The players or their umpire may correct the game. Rolls already made stand unless it is rewound.",
    "table": "Any seat may declare a fact, roll dice or move a piece of its own while a question waits.",
}
"""What a ruling can name in place of a rule of the game."""


def explained(entry: Entry, ruling: Ruling, memory: Memory, seat: str) -> Explained:
    """A ruling with its grounds. ``memory`` is the game just before it, and ``seat`` the one that was acting."""
    about = memory.match.edition.game.about
    cite = about.glossary.cite
    sources: dict[Source, list[str]] = defaultdict(list)
    for value, source in ruling.sources.items():
        sources[source].append(value.replace("_", " "))
    presenter = memory.match.presenter
    working = presenter.working(ruling)
    causes = presenter.shift_causes(memory.match.state, ruling) if isinstance(presenter, ExplainsShifts) else ()
    return Explained(
        position=entry.position,
        text=memory.caption(entry).text,
        rule=ruling.rule,
        cited=cite(ruling.rule),
        summary=rule_summary(about, ruling.rule),
        working=working,
        inputs=[_ground(one, one.name, shown(one.value), working, memory, seat) for one in ruling.inputs],
        modifiers=[
            replace(_ground(one, one.reason, f"{one.by:+}", working, memory, seat), cause=cause or "")
            for one, cause in zip_longest(ruling.modifiers, causes)
        ],
        readings=[
            ReadingUsed(
                one.id, choice, one.rule, cite(one.rule), one.question, one.choices.get(choice, choice), one.why
            )
            for one in about.readings
            if (choice := ruling.readings.get(one.id))
        ],
        sources=dict(sources),
        lookups=presenter.lookups(ruling) if isinstance(presenter, ShowsStated) else None,
    )


def supply_of(pieces: Iterable[str], memory: Memory) -> list[Supply]:
    """The pieces' lines of supply, with the cut ones first."""
    sharing = defaultdict(list)
    for piece in pieces:
        if line := memory.scene.supply.get(piece):
            sharing[tuple(line.path), line.via, line.holds, tuple(line.cut_at)].append(piece)
    return sorted((_supply(together, memory) for together in sharing.values()), key=lambda supply: supply.line.holds)


def _supply(pieces: Sequence[str], memory: Memory) -> Supply:
    line = memory.scene.supply[pieces[0]]
    who = f"{listed(pieces)} {'was' if len(pieces) == 1 else 'were'}"
    via = f" through {line.via}" if line.via else ""
    route = " \N{RIGHTWARDS ARROW} ".join(line.path)
    if line.holds:
        return Supply(pieces, f"{who} in supply{via}.", route, line, [])
    cuts = [memory.place(area) for area in dict.fromkeys(line.cut_at)]
    reason = f"the line{via} was cut at {listed(cuts)}" if cuts else "there was no line to trace"
    return Supply(pieces, f"{who} out of supply: {reason}.", route, line, list(memory.of_cut(pieces)))


def _ground(one: Input | Modifier, name: str, value: str, working: Working, memory: Memory, seat: str) -> Ground:
    pieces, areas = list(dict.fromkeys(one.pieces)), list(one.areas)
    why = [*memory.of_name(name, seat), *(cause for piece in pieces for cause in memory.of_piece(piece))]
    if pieces and memory.shows_cut_off(pieces[0], working.causes.get(name, "")):
        why = list(memory.of_cut(pieces[:1]))
    elif isinstance(one, Input) and not pieces:
        why += [cause for area in areas for cause in memory.of_area(area)]
    about = memory.match.edition.game.about
    cited = one.rule and about.glossary.cite(one.rule)
    return Ground(name, value, one.rule, cited, rule_summary(about, one.rule), pieces, areas, why)


def rule_summary(about: About, rule: str) -> str:
    """A rule's summary. A lettered case such as ``8.1 C`` falls back on that of its rule."""
    summaries = _COMMON_RULES | {entry.rule: entry.summary for entry in about.rules}
    return summaries.get(rule) or summaries.get(rule.partition(" ")[0], "")
