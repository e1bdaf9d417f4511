"""Combats with their odds and dice: the few that mattered in sentences, and any number in a table."""

from collections.abc import Sequence

from domain.prose import Voice, number, ordinal
from domain.view.story import Item
from replay.aar.analysis.chronicle import Battle, Chronicle
from replay.aar.prose.memory import Memory
from replay.aar.prose.wording import Sentence, Told, one, short_list, told
from replay.document import Table

COLUMNS = ("Position", "Turn", "Side", "Target", "Attack", "Defence", "Column", "Roll", "Result")
MATCHED = (
    "{attackers} went in against {defenders}, {attack} to {defence}",
    "it was {attack} to {defence}: {attackers} against {defenders}",
    "{defenders} faced {attackers}, {defence} against {attack}",
    "{attackers} brought {attack} against the {defence} of {defenders}",
    "{defenders} defended with {defence}, and {attackers} attacked with {attack}",
    "at {attack} to {defence}, {attackers} took on {defenders}",
)
THROWN = (
    "on column {column}{shifts}, a roll of {roll} gave {result}",
    "that came to column {column}{shifts}, and the die showed {roll}: {result}",
    "the attack reached column {column}{shifts}, where a {roll} meant {result}",
    "a {roll} on column {column}{shifts} brought {result}",
    "the column was {column}{shifts} and the roll {roll}, for {result}",
    "it was fought on column {column}{shifts}, and a {roll} made it {result}",
)
ATTACHED = (
    "{names} (with {count} smaller unit{s})",
    "{names} (reinforced)",
    "{names} (and {count} lesser unit{s})",
    "{names} (plus {count} attachment{s})",
)
HELPED = ("helped by {}", "thanks to {}", "raised by {}")
HINDERED = ("hindered by {}", "in spite of {}", "lowered by {}")
TELLING = 2
"""The smallest column shift that is worth a mention."""


def in_figures(story: Chronicle, battle: Battle, voice: Voice, memory: Memory) -> Told:
    clash, at = battle.clash, battle.position
    item = Item("battle", [at], seat=battle.seat, areas=[battle.target], pieces=clash.attackers, clash=clash)
    attackers, returned = _force(clash.attackers, at, voice, memory)
    defenders, also = _force(clash.defenders, at, voice, memory)
    forces = voice.say(
        MATCHED,
        attackers=attackers,
        defenders=defenders,
        attack=clash.attack,
        defence=clash.defence,
    )
    result = f"{one(clash.meaning)} ({clash.result})"
    outcome = f"that was {one(clash.meaning)}, with no roll"
    if clash.roll:
        outcome = voice.say(THROWN, column=clash.column, shifts=_shifts(battle, voice), roll=clash.roll, result=result)
    title = f"the {f'{ordinal(battle.attempt)} ' * (battle.attempt > 1)}attack on {story.place(battle.target)}"
    return told(f"battle-{at}", [Sentence(forces, [item, *returned, *also]), Sentence(outcome, [item])], title)


def _force(pieces: Sequence[str], position: int, voice: Voice, memory: Memory) -> tuple[str, list[Item]]:
    principals = memory.principals(pieces)
    names, returns = memory.force(principals, position)
    attached = len(pieces) - len(principals)
    return (
        voice.say(ATTACHED, names=names, count=number(attached), s="s" * (attached > 1)) if attached else names
    ), returns


def _shifts(battle: Battle, voice: Voice) -> str:
    reasons = [(battle.clash.plainly.get(shift.reason, shift.reason), shift.by) for shift in battle.modifiers]
    helps = short_list(reason for reason, by in reasons if by >= TELLING)
    harms = short_list(reason for reason, by in reasons if by <= -TELLING)
    shifts = [voice.choose(ways).format(why) for ways, why in ((HELPED, helps), (HINDERED, harms)) if why]
    return f" ({'; '.join(shifts)})" if shifts else ""


def combat_table(story: Chronicle, battles: Sequence[Battle]) -> Table:
    return Table(COLUMNS, [_row(story, battle) for battle in battles])


def _row(story: Chronicle, battle: Battle) -> list[str]:
    clash = battle.clash
    figures = [str(clash.attack), str(clash.defence), clash.column or "\N{EN DASH}", clash.roll or "\N{EN DASH}"]
    where = [str(battle.position), battle.turn, battle.seat, story.place(battle.target)]
    return [*where, *figures, f"{clash.result}, {clash.meaning}" + " (dropped)" * battle.dropped]
