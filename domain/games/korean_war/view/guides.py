"""Help with the forms: the answers in words, and what is likeliest."""

from dataclasses import replace

from domain.games.korean_war.rules.war import BOTH, CROSSING, INVASION, NEITHER
from domain.games.korean_war.state import State
from domain.games.korean_war.terms import ENEMY, FULL, LIMITED, NONE
from domain.tableside.view.guides import side_names
from domain.view.board import Board
from domain.view.guides import Guided

_NEWS = {NEITHER: "Neither", INVASION: "An amphibious invasion", CROSSING: "A crossing of the parallel", BOTH: "Both"}
_LEVELS = {NONE: "No intervention", LIMITED: "Limited intervention", FULL: "Full intervention"}
_SITES = {"road": "A road", "rail": "A rail line", "city": "A city", "open": "None of these"}
_ENDS = {"production": "At a production city", "elsewhere": "Elsewhere"}


def guide(state: State, board: Board, prompt: Guided) -> Guided:
    match prompt.verb:
        case "report":
            return prompt.hinting("news", labels=_NEWS)
        case "result" | "intervene":
            return prompt.hinting("level", labels=_LEVELS)
        case "check":
            return replace(prompt, rolls=True)
        case "depot":
            return prompt.hinting("site", labels=_SITES).hinting("end", labels=_ENDS)
        case "control":
            front = replace(prompt, repeats=True).hinting("area", sorts=state.control, fresh=True)
            return front.hinting("side", labels=side_names(board), suggested=ENEMY)
    return prompt
