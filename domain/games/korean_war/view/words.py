"""This game's rulings and facts in words."""

from dataclasses import replace
from typing import Any

from domain.events import Fact
from domain.games.korean_war.rules.war import BOTH, CROSSING, INVASION, NEITHER
from domain.games.korean_war.state import ActionPhaseBegan, WarBegan
from domain.games.korean_war.terms import FULL, LIMITED, NAMES, NONE, Terms, mixed
from domain.games.korean_war.view.board import CAPITALS
from domain.prose import capitalised, counted
from domain.rulings import Ruling
from domain.tableside import Answer, Declaration, Wording
from domain.tableside.facts import ControlChanged, Declared
from domain.tableside.view.words import Wordings, as_typed
from domain.view.captions import Caption
from domain.view.workings import Figure, Working


def _check(ruling: Ruling) -> Caption:
    values = ruling.values
    result = values["result"]
    read = f" The table gives {'no' if result == NONE else result} intervention." if result else ""
    text = f"Roll for Chinese intervention: {values['die']} at {values['modifier']:+} makes {values['roll']}.{read}"
    return Caption(text, "roll")


def _who_leads(ruling: Ruling) -> Caption:
    north, south = ruling.values["nk_points"], ruling.values["un_points"]
    if north == south:
        news = f"The sides were level on political points, at {north}"
    else:
        ahead = "North Korea" if north > south else "The UN"
        news = f"{ahead} led on political points, by {max(north, south)} to {min(north, south)}"
    return Caption(f"The turn ends with political points at NK {north}, UN {south}.", "score", headline=news)


def _victory(ruling: Ruling) -> Caption:
    values = ruling.values
    news = (
        f"{capitalised(NAMES[values['winner']])} won a {values['victory']}" if values["winner"] else "The war was drawn"
    )
    text = (
        f"{news} after turn {values['last_turn']}. Enemy VP cities were worth {values['nk_cities']} to North Korea and "
        f"{values['un_cities']} to the UN. Political points stood at {values['nk_points']} to {values['un_points']}."
    )
    return Caption(text, "score", headline=news)


def _military_victory(ruling: Ruling) -> Caption:
    news = f"{capitalised(NAMES[ruling.values['winner']])} won a military victory"
    return Caption(f"{news}: {ruling.values['ground']}.", "score", headline=news)


WORDINGS: Wordings = {
    "in-range": Wording("{unit} is {distance} from a supply source, and is not isolated."),
    "isolated": Wording("{unit} is isolated: {distance} to a supply source, against a limit of {limit} MP.", "fatigue"),
    "depot": Wording("A depot is placed at {place}, with a path by {path}.", "reinforcement"),
    "depot-forbidden": Wording("The depot at {place} is not allowed: {why}.", "verdict"),
    "north-free": Wording("{units} NK DE go north of the parallel, which no longer scores.", "retreat"),
    "invasion": Wording(
        "The UN makes its first amphibious invasion, in {when}.", "attack", "The UN landed from the sea"
    ),
    "crossing": Wording(
        "The UN moves north of the 38th parallel, in {when}.", "attack", "The UN crossed the 38th parallel"
    ),
    "limited-intervention": Wording(
        "The Chinese make a limited intervention.", "reinforcement", "China entered the war with limited forces"
    ),
    "full-intervention": Wording("The Chinese intervene in full.", "reinforcement", "China intervened in full"),
    "last-turn": Wording("The game ends after turn {last}, {date}."),
    "reckoned-again": Wording(
        "Political points now stand at NK {nk_points}, UN {un_points}, and the tally at {tally}.", "score"
    ),
    "resumed": Wording("As things now stand the game is not over, and play goes on.", "verdict"),
    "share": Wording("{when}: with {share}, nothing is added to the tally.", "score"),
    "marchers": Wording(
        "More DE spent all their MP closing in the count of those out of range than in the count of attacks. Unless "
        "they also attacked, correct the count of attacks: they are exempt there too."
    ),
    "check-overtaken": Wording("The roll of {when} made {roll}. As things now stand it would make {now}.", "verdict"),
    "check": _check,
    "standing": _who_leads,
    "victory": _victory,
    "military-victory": _military_victory,
}

_DECLARED = {
    "trace": "the path from {unit} to a supply source costs {path}",
    "depot": "a depot at {place} stands on {site}, with a path by {path} to {end}",
    "check": "a roll for intervention is due, and the base game's modifier is {modifier:+}",
    "result": "the table gives {level}",
    "intervention": "the Chinese make {level}, with no roll",
    "report": "it made {news}",
    "attacks": "of {total} DE on the map, {attacked} attacked and {marched} spent all their MP closing",
    "distant": "{distant} DE ended out of range, {marched} of them after spending all their MP closing",
    "north": "{units} DE went north of the 38th parallel",
    "cities": "it holds {held}, worth {worth}",
    "claim": "it has a military victory, as {ground}",
}
_IN_FULL = {
    "site": {"road": "a road", "rail": "a rail line", "city": "a city", "open": "open ground"},
    "end": {"production": "a production city", "elsewhere": "no production city"},
    "level": {NONE: "no intervention", LIMITED: "a limited intervention", FULL: "a full intervention"},
    "news": {
        NEITHER: "no amphibious invasion, and no crossing of the parallel",
        INVASION: "an amphibious invasion",
        CROSSING: "a crossing of the parallel",
        BOTH: "an amphibious invasion and a crossing of the parallel",
    },
}
_COUNTS_OF_DE = ("attacked", "total", "marched", "distant", "units")
_TOLD_BY_A_FINDING = ("trace", "depot", "check", "report", "intervention", "attacks")
"""The finding that follows says all that a reader needs."""


def statement(topic: str, answer: Answer, terms: Terms) -> str:
    """What a declaration says, as a clause. It is empty for a topic that has no wording here."""
    values = dict(answer.values)
    for name in answer.values:
        if name in _IN_FULL:
            values[name] = _IN_FULL[name][answer.word(name)]
        elif name in _COUNTS_OF_DE:
            values[name] = mixed(terms.divisions(answer.number(name)))
        elif name == "held":
            values[name] = counted(answer.number(name), "enemy VP city", "enemy VP cities")
    return _DECLARED.get(topic, "").format_map(values)


def said(made: Declaration, terms: Terms) -> str:
    if made.topic == "reply":
        return f"it {made.answer.verb}s the claim of fact {made.about['claim']}."
    return f"{statement(made.topic, made.answer, terms)}." if made.topic in _DECLARED else as_typed(made)


def caption(fact: Fact[Any], common: Caption) -> Caption:
    match fact:
        case WarBegan():
            news = "North Korea went to war with the South"
            return Caption("The two sides face each other along the 38th parallel.", "admin", headline=news)
        case ActionPhaseBegan(_, phase):
            return Caption(f"{capitalised(phase)}.", "phase")
        case ControlChanged(area, str(side)):
            news = f"{area} fell to {NAMES[side]}" if area in CAPITALS else ""
            return replace(common, text=f"{capitalised(NAMES[side])} takes {area}.", headline=news)
        case Declared(made) if made.topic in _DECLARED:
            nothing_to_tell = 0 in (made.answer.values.get("held"), made.answer.values.get("distant"))
            return replace(common, quiet=made.topic in _TOLD_BY_A_FINDING or nothing_to_tell)
    return common


def check_working(ruling: Ruling) -> Working:
    values = ruling.values
    closing = [Figure("Modified roll", str(values["roll"]), "C4")]
    if values["result"]:
        closing.append(Figure("Result", values["result"], "intervention", "from the owner's table"))
    return Working([Figure("Die", str(values["die"]), "intervention")], closing)
