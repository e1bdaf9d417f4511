"""Combats with their odds and dice: the few that mattered in sentences, and any number in a table."""

from collections.abc import Sequence

from replay.aar.analysis.chronicle import Battle, Chapter, Chronicle
from replay.aar.prose.wording import Voice, one, ordinal, short_list
from replay.document import Paragraph, Span, Table

COLUMNS = ("Position", "Turn", "Side", "Target", "Attack", "Defence", "Column", "Roll", "Result")
THROWN = ("{chance}, and a roll of {roll} gave {result}", "{chance}. The roll was {roll}: {result}")
TELLING = 2
"""The least shift that is worth a mention."""
KEY = 4
"""The least weight of a key battle."""


def weight(story: Chronicle, battle: Battle) -> float:
    """How much a reader would care: for the place, the size of the fight, and the surprise."""
    clash = battle.clash
    likelihood = clash.chance / clash.out_of
    surprise = 1 - likelihood if clash.won else likelihood
    size = min(clash.attack, clash.defence) / story.usual_defence
    return 2 * story.worth(battle.target) + 3 * surprise + min(size, 2) + 2.5 * battle.took


def key_battles(story: Chronicle, chapter: Chapter, voice: Voice, most: int) -> list[tuple[int, Paragraph]]:
    """The weightiest, one to a place, by position. A chapter with any fighting has at least one."""
    best: dict[str, Battle] = {}
    for battle in sorted(chapter.battles, key=lambda battle: -weight(story, battle)):
        if len(best) < most and (not best or weight(story, battle) >= KEY):
            best.setdefault(battle.target, battle)
    chosen = sorted(best.values(), key=lambda battle: battle.position)
    return [(battle.position, _told(story, battle, voice)) for battle in chosen]


def _told(story: Chronicle, battle: Battle, voice: Voice) -> Paragraph:
    clash = battle.clash
    title = story.place(battle.target) + f", {ordinal(battle.attempt)} attack" * (battle.attempt > 1)
    against = f" against {short_list(clash.defenders)}" if clash.defenders else ""
    text = f"{short_list(clash.attackers)}{against}, {clash.attack} to {clash.defence}"
    if clash.roll:
        text += f" on column {clash.column}{_shifts(battle)}. "
        text += voice.say(
            THROWN, chance=_chance(story, battle), roll=clash.roll, result=f"{one(clash.meaning)} ({clash.result})"
        )
    else:
        text += f": {one(clash.meaning)}, with no roll."
    return Paragraph([Span(f"{title}. ", bold=True), Span(text)], f"battle-{battle.position}")


def _shifts(battle: Battle) -> str:
    helps = short_list(shift.reason for shift in battle.modifiers if shift.by >= TELLING)
    harms = short_list(shift.reason for shift in battle.modifiers if shift.by <= -TELLING)
    return f", helped by {helps}" * bool(helps) + f"{' but' if helps else ','} hindered by {harms}" * bool(harms)


def _chance(story: Chronicle, battle: Battle) -> str:
    clash, side = battle.clash, story.side(battle.seat)
    if clash.chance in (0, clash.out_of):
        return f"{side} could not {'lose' if clash.chance else 'win'}"
    return f"{side} had {clash.chance} chance{'s' * (clash.chance > 1)} in {clash.out_of}"


def combat_table(story: Chronicle, battles: Sequence[Battle]) -> Table:
    return Table(COLUMNS, [_row(story, battle) for battle in battles])


def _row(story: Chronicle, battle: Battle) -> list[str]:
    clash = battle.clash
    figures = [str(clash.attack), str(clash.defence), clash.column or "\N{EN DASH}", clash.roll or "\N{EN DASH}"]
    where = [str(battle.position), battle.turn, battle.seat, story.place(battle.target)]
    return [*where, *figures, f"{clash.result}, {clash.meaning}" + " (dropped)" * battle.dropped]
