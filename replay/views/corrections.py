"""What a correction can put right: each declared fact, and the board, with the forms to fill in."""

from collections.abc import Sequence
from typing import Any

from domain.match import Match
from domain.view.corrections import DeclaredFact, OffersCorrections
from domain.waiting import Prompt
from replay.log.codec import plain


def declared_facts(match: Match) -> Sequence[DeclaredFact]:
    return match.rules.declared_facts(match.state) if isinstance(match.rules, OffersCorrections) else ()


def corrections_view(match: Match) -> dict[str, Any]:
    """Many facts share a form, so each form is sent once, and named by its index in ``prompts``."""
    prompts: dict[Prompt, int] = {}

    def index(prompt: Prompt) -> int:
        return prompts.setdefault(prompt, len(prompts))

    facts = [
        {
            "number": fact.number,
            "turn": fact.turn,
            "seat": fact.seat,
            "text": fact.words,
            "values": dict(fact.values),
            "prompt": index(fact.prompt),
            "prompts": list(map(index, fact.prompts)),
        }
        for fact in declared_facts(match)
    ]
    offered = match.rules.board_corrections(match.state) if isinstance(match.rules, OffersCorrections) else ()
    return {"facts": facts, "board": list(map(index, offered)), "prompts": plain(list(prompts))}
