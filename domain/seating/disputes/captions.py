"""Captions for disputes, proposals and verdicts."""

from domain.seating.disputes import facts
from domain.seating.disputes.state import UMPIRE
from domain.view.captions import Caption
from domain.view.glossary import Glossary


def business_caption(fact: facts.BusinessFact, glossary: Glossary) -> Caption:
    match fact:
        case facts.Challenged():
            text = f"{fact.seat} disputes position {fact.at}{' and pauses the game' * fact.pauses}: “{fact.reason}”"
            return Caption(f"Dispute {fact.dispute}. {text}", "dispute")
        case facts.Answered():
            return Caption(f"{_who(fact.author)} answers dispute {fact.dispute}: “{fact.text}”", "dispute")
        case facts.Withdrawn():
            return Caption(f"{fact.seat} withdraws dispute {fact.dispute}.", "dispute")
        case facts.Proposed():
            text = f"Proposal {fact.proposal}. {fact.seat} proposes '{fact.remedy}'{_settling(fact.dispute)}."
            return Caption(text + _because(fact.reason), "dispute")
        case facts.Declined():
            verb = "withdraws" if fact.own else "turns down"
            return Caption(f"{_who(fact.author)} {verb} proposal {fact.proposal}.", "dispute")
        case facts.UmpireAccepted():
            return Caption(f"{fact.seat} accepts the umpire, by the check word.", "dispute")
        case facts.Rewound(remedy="undo"):
            return Caption(f"{fact.by[0]} takes back an order: play goes on from position {fact.to}.", "undo")
        case facts.Rewound(remedy="drop"):
            return Caption(f"Play goes back to position {fact.to}. {fact.reason}".strip(), "undo")
        case facts.Concluded(kind="resignation"):
            return Caption(f"{fact.by[0]} resigns.{_because(fact.reason)}", "verdict")
        case facts.Concluded(kind="abandoned"):
            return Caption(f"{fact.by[0]} closes the game as abandoned.", "verdict")
        case facts.Concluded(kind="silence"):
            return Caption(f"{fact.winner} takes the win, since the other seat has stayed silent.", "verdict")
        case facts.Verdict():
            seats = (
                f"{' and '.join(fact.by)} agree" if len(fact.by) > 1 else f"{''.join(fact.by)}, playing alone, decides"
            )
            who = "The umpire rules" if UMPIRE in fact.by else seats
            return Caption(
                f"{who}{_settling(fact.dispute)}: {_effect(fact, glossary)}.{_because(fact.reason)}", "verdict"
            )
    raise TypeError(f"no words for {fact.name}")


def _effect(verdict: facts.Verdict, glossary: Glossary) -> str:
    detail = verdict.remedy.partition(" ")[2]
    match verdict:
        case facts.Rewound():
            kept = "".join(f"; '{one}' still holds" for one in verdict.kept)
            lost = "".join(f"; '{one}' cannot be made there, and is dropped" for one in verdict.lost)
            return f"play goes back to position {verdict.to}{kept}{lost}"
        case facts.CorrectionOrdered():
            return f"the game is corrected to '{detail}'"
        case facts.Allowed():
            despite = f", despite {glossary.cite_all(verdict.waived)}" if verdict.waived else ""
            return f"'{detail}' stands as played{despite}"
        case facts.ReadingAdopted():
            return f"from here on, {verdict.reading} is read as '{verdict.choice}'"
        case facts.UmpireCalled():
            return "an umpire is called in"
        case facts.Concluded(kind="award"):
            return f"the game is awarded to {verdict.winner}"
        case facts.Concluded():
            return "the game is a draw"
    return "the ruling stands"


def _who(author: str) -> str:
    return "The umpire" if author == UMPIRE else author


def _settling(dispute: int | None) -> str:
    return f" on dispute {dispute}" if dispute else ""


def _because(reason: str) -> str:
    return f" Reason: “{reason}”" if reason else ""
