"""What a seat is told beyond the public question, which under option 3 is its secret rolls, and help with the forms."""

from dataclasses import replace

from domain.games.ocs_korea import catalogue as rule
from domain.games.ocs_korea.arithmetic import FULL, NO_EFFECT
from domain.games.ocs_korea.material import Material
from domain.games.ocs_korea.rules import strength
from domain.games.ocs_korea.rules.choice import INTERVENE, open_sources
from domain.games.ocs_korea.rules.deployment import ALL
from domain.games.ocs_korea.rules.sequence import DRAW
from domain.games.ocs_korea.state import State
from domain.games.ocs_korea.terms import ARMIES, MAIN_BODY
from domain.tableside.view.guides import side_names
from domain.view.guides import Guided
from domain.waiting import Decision

_GROUPS = {
    **{hq: f"{hq}, with its divisions" for hq in ARMIES},
    **{MAIN_BODY: "The main body", ALL: "Everything still in the box"},
}


def question(state: State, material: Material, decision: Decision) -> str:
    thrown = state.results.get(state.turn)
    if decision.rule == rule.TABLE and thrown:
        roll = f"{thrown.dice} at {thrown.modifier:+}, making {thrown.dice + thrown.modifier}"
        return f"Your {'secret ' * material.secret}roll is {roll}: {thrown.result}. {_allowed(thrown.result)}"
    if decision.rule == rule.DEPLOYMENT and material.secret and state.distance is not None:
        return f"Your secret roll allows {state.distance} hexes. Where does each part of the force go, by 2.5?"
    return decision.question


def _allowed(result: str) -> str:
    if result == NO_EFFECT:
        return "You can protect nothing this turn. You are asked so that the UN cannot tell."
    full = f", or intervene in full with {FULL[result]}" if result in FULL else ""
    return f"You may protect any open supply sources or none{full}."


def guide(state: State, material: Material, prompt: Guided) -> Guided | None:
    """An answer that the roll does not allow is left out, as it is when the roll is open."""
    thrown = state.results.get(state.turn)
    for kind, form in INTERVENE.items():
        if prompt.form == form.text and thrown and FULL.get(thrown.result) != kind:
            return None
    match prompt.verb:
        case "protect" if prompt.parameters:
            sources = {name: name for name in open_sources(state, material)}
            may = sources and not (thrown and thrown.result == NO_EFFECT)
            return replace(prompt, leads=True).hinting("sources", labels=sources) if may else None
        case "deploy":
            return _deployment(state, prompt)
        case "near":
            return replace(prompt, rolls=True)
        case "strength" if prompt.form == strength.WEAKENED.text:
            return replace(prompt, label=strength.PLAIN.label).hinting("factor", without=strength.PLAIN.text)
        case "sudden-death" | "result":
            return prompt.hinting("winner", labels=side_names(material.board) | {DRAW: "A draw"})
    return prompt


def _deployment(state: State, prompt: Guided) -> Guided:
    group, area, hexes, *others = prompt.parameters
    hexes = hexes if state.distance is None else replace(hexes, most=state.distance)
    labels = {name: _GROUPS.get(name, name) for name in group.choices}
    deploying = replace(prompt, parameters=(group, area, hexes, *others))
    return deploying.hinting(group.name, labels=labels, suggested={"": group.choices[0]})
