"""What a caption adds for whoever tells the story of the game: dates, headlines and the figures of a combat."""

from dataclasses import replace

from domain.events import Fact
from domain.games.coree1950.data import Data
from domain.games.coree1950.facts import combat, forces, movement, turn
from domain.games.coree1950.rules.combat.odds import RESULTS
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import month_of
from domain.rulings import Ruling
from domain.view.captions import Caption, Clash

VICTORIES = ("RE", "DE")  # 8.2


def dated(name: str) -> str:
    third = {"1": "early", "2": "mid"}.get(name[-1], "late")
    return f"{third} {month_of(name)}"


def for_history(caption: Caption, data: Data, fact: Fact[State], ruling: Ruling) -> Caption:
    match fact:
        case turn.SetUp() | turn.TurnBegan():
            return replace(caption, date=dated(fact.turn), period=month_of(fact.turn))
        case combat.Fought() if ruling.values:
            origin, *_, target = caption.areas
            return replace(caption, clash=replace(_clash(data, fact, ruling), origin=origin, target=target))
        case forces.Eliminated():
            return replace(caption, fatal=not data.units[fact.unit].is_intrinsic)
    headline = _headline(data, fact)
    return replace(caption, headline=headline) if headline else caption


def _clash(data: Data, fact: combat.Fought, ruling: Ruling) -> Clash:
    pieces = {given.name: given.pieces for given in ruling.inputs}
    values = ruling.values
    clash = Clash(
        attackers=pieces["attack"],
        defenders=pieces.get("defence", ()),
        attack=values["attack"],
        defence=values["defence"],
        column="",
        roll="",
        result=fact.result,
        meaning="overrun" if fact.overrun else RESULTS[fact.result],
        won=fact.result in VICTORIES,
        plainly={"OP": "operational support", "air": "air support"},
    )
    if fact.overrun:
        return clash
    column = values["column"] if values.get("stated column") is None else values["stated column"]
    if "judged" in values:
        clash = replace(clash, meaning=f"{clash.meaning}, as stated")
    chance = sum(row[column] in VICTORIES for row in data.crt)
    clash = replace(clash, alike=sum(row[column] == fact.result for row in data.crt))
    return replace(clash, column=str(column), roll=str(values["die"]), chance=chance, out_of=len(data.crt))


def _headline(data: Data, fact: Fact[State]) -> str:
    match fact:
        case movement.NorthEntered():
            return f"UN troops went north of the 38th parallel at {data.zones[fact.zone].name}"
        case movement.Landed(offensive=True):
            return f"The South stormed ashore at {data.zones[fact.zone].name}"
    return ""
