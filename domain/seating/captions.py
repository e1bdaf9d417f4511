"""Captions for the facts that every game has: creating, joining, throwing and the like."""

from domain.game import About
from domain.seating.disputes.captions import business_caption
from domain.seating.disputes.facts import BusinessFact
from domain.seating.lineage import Descended, Redealt, lineage_caption
from domain.seating.standing_orders import StandingChanged, StandingOrders
from domain.seating.state import (
    OPERATOR,
    Created,
    DiceCommitted,
    Drawn,
    DrawnInSecret,
    Joined,
    Rolled,
    RolledInSecret,
    SeatingFact,
    StatedRoll,
    TokenReplaced,
)
from domain.view.captions import Caption


def seating_caption(fact: SeatingFact, about: About) -> Caption:
    match fact:
        case Created() if not about.has.rules:
            return Caption(f"{fact.title or 'A game'} begins.", "table")
        case Created():
            start = "from a typed position" if fact.position is not None else f"in scenario {fact.scenario}"
            bots = "".join(f" A bot ({kind}) plays {seat}." for seat, kind in fact.bots.items())
            return Caption(f"A game of {about.title} begins {start}, with {fact.dice} dice.{bots}", "table")
        case Joined():
            return Caption(f"{fact.player or 'A player'} takes the {fact.seat} seat.", "table")
        case TokenReplaced():
            who = "The server's operator" if fact.by == OPERATOR else fact.by
            whose = "its own" if fact.holder == fact.by else f"the {fact.holder}"
            return Caption(f"{who} issues {whose} token afresh. Any earlier one no longer works.", "table")
        case DiceCommitted():
            text = f"The server commits to its next {fact.links} throws ({fact.reason}): {fact.commitment[:12]}…"
            return Caption(text, "table", quiet=fact.reason == "created")
        case StatedRoll():
            text = f"{fact.seat or 'The table'} rolls {' and '.join(map(str, fact.faces))} for {fact.purpose}"
            return Caption(f"{text}, which the players state gave {fact.outcome}.", "roll")
        case Rolled():
            faces = " and ".join(map(str, fact.faces))
            return Caption(f"{fact.seat or 'The table'} rolls {faces} for {fact.purpose}.", "roll", quiet=True)
        case Drawn():
            text = f"{fact.seat or 'The table'} draws {fact.drawn} for {fact.purpose}."
            return Caption(text, "roll", pieces=[fact.drawn], quiet=True)
        case RolledInSecret():
            dice = "one die" if fact.dice == 1 else f"{fact.dice} dice"
            return Caption(f"{fact.seat or 'The table'} rolls {dice} in secret for {fact.purpose}.", "roll", quiet=True)
        case DrawnInSecret():
            return Caption(f"{fact.seat or 'The table'} draws in secret for {fact.purpose}.", "roll", quiet=True)
        case Redealt():
            return Caption("The secrets that this sandbox was not shown are dealt afresh.", "table")
        case Descended():
            return lineage_caption(fact)
        case StandingChanged():
            return Caption(f"{fact.seat} changes its standing orders, under seal.", "table")
        case StandingOrders():
            return Caption(f"{fact.seat}'s standing orders read: {fact.text or 'nothing'}.", "table")
        case BusinessFact():
            return business_caption(fact, about.glossary)
    raise TypeError(f"no words for {fact.name}")
