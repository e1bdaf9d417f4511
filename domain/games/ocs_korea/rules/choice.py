"""What the Communist makes of a result, and the UN's answer to a Limited."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from domain.errors import Refusal
from domain.games.ocs_korea import catalogue as rule
from domain.games.ocs_korea.arithmetic import FULL, MASSIVE, NO_EFFECT, SURPRISE
from domain.games.ocs_korea.material import Material, OcsPlay, procedure
from domain.games.ocs_korea.rules.deployment import deploy, still_boxed
from domain.games.ocs_korea.rules.rolls import FULL_RULES, roll_infiltration, roll_to_cancel
from domain.games.ocs_korea.state import HOERYONG_TOPIC, NEAR_TOPIC, Intervened, Protected, State
from domain.games.ocs_korea.terms import ARMIES, COM, IN_BOX, PINNED_MARK, UN
from domain.rulings import Ruling
from domain.tableside import Answer, Form, number
from domain.tableside.facts import Marked, Moved
from domain.waiting import Choice, name_list

PROTECT_NONE = Form("protect none", "Protect no supply source")
INTERVENE = {
    SURPRISE: Form("surprise", "Intervene in full, with Surprise"),
    MASSIVE: Form("massive-surprise", "Intervene in full, with Massive Surprise"),
}
UNSEEN = "The roll is secret. Say what you do with it, even if that is nothing."


@procedure
def choose(play: OcsPlay) -> None:
    """Under option 3 nothing but a refusal, which only the Communist sees, depends on the result."""
    state, secret = play.state, play.material.secret
    result = state.results[state.turn].result if state.turn in state.results else None
    if not secret and result == NO_EFFECT:
        return
    free = open_sources(play.state, play.material)
    forms = [PROTECT_NONE, _protect_form(free)]
    forms += [form for kind, form in INTERVENE.items() if secret or kind == FULL.get(result or "")]
    question = UNSEEN if secret else f"The table gives {result}. What do you do?"
    answer = play.ask(COM, rule.TABLE, question, *forms, listed=lambda: _offers(play, result))
    kind = next((kind for kind, form in INTERVENE.items() if form.verb == answer.verb), None)
    if kind:
        if result and FULL.get(result) != kind:
            play.refuse(rule.TABLE, f"The table gave {result}, which does not allow {kind}.", _allowed(result))
        _intervene(play, kind)
        return
    sources = _named(play, answer) if answer.values else []
    if sources and result == NO_EFFECT:
        play.refuse(rule.TABLE, f"The table gave {result}, so no source can be protected.", _allowed(result))
    _protect(play, sources)


def _allowed(result: str) -> str:
    if result == NO_EFFECT:
        return "Write 'protect none'."
    full = f" or '{INTERVENE[FULL[result]].text}'" if result in FULL else ""
    return f"Write 'protect' with the sources or 'none'{full}."


def open_sources(state: State, material: Material) -> list[str]:
    held = material.hoeryong if state.un_holds_hoeryong() else None
    return [name for name in material.sources if name not in state.protected and name != held]


def _boxed_hqs(play: OcsPlay) -> list[str]:
    return [hq for hq in ARMIES if hq in play.state.pieces_at(IN_BOX)]


def _protect_form(free: list[str]) -> Form:
    likely = [*free, *(", ".join(pair) for pair in combinations(free[:4], 2))]
    sources = name_list("sources", "The sources", likely)
    return Form("protect {sources}", "Protect supply sources", [sources], rule.PROTECTION)


def _offers(play: OcsPlay, result: str | None) -> Iterator[Choice]:
    free, hqs = open_sources(play.state, play.material), _boxed_hqs(play)
    if result == NO_EFFECT or not hqs:
        return
    for name in free:
        yield Choice(f"protect {name}", f"Protect {name} alone", target=name)
    if 1 < len(free) <= len(hqs):
        yield Choice(f"protect {', '.join(free)}", f"Protect all {len(free)} open sources")


def _named(play: OcsPlay, answer: Answer) -> list[str]:
    known = play.material.sources
    if not any(" " in name for name in known):
        answer = replace(answer, values={"sources": re.sub(r"\s+(and\s+)?", ",", answer.word("sources"))})
    return answer.names("sources", known, rule.PROTECTION)


def _protect(play: OcsPlay, sources: list[str]) -> None:
    state, hqs = play.state, _boxed_hqs(play)
    hint = f"Still open: {', '.join(open_sources(play.state, play.material)) or 'none'}."
    for name in sources:
        if name in state.protected:
            reason = f"{name} was protected on {state.protected[name].turn}, and no source is protected twice."
            play.refuse(rule.ONCE, reason, hint)
        if name == play.material.hoeryong:
            play.declared(HOERYONG_TOPIC)
            play.reading("hoeryong")
            if state.un_holds_hoeryong():
                play.refuse(rule.HOERYONG, f"The UN has declared that it holds {name}.", hint, reading="hoeryong")
        play.cite(f"supply source {name}", play.material.provenance[name])
    if len(sources) > len(hqs):
        raise Refusal(rule.ONCE, f"Limited brings out {len(ARMIES)} HQs at most, and the box has {len(hqs)} of them.")
    hqs = hqs[: len(sources)]
    play.reading("sources" if sources else "unseen-limited" if play.material.secret else "empty-limited")
    # Under option 3 only troops on the map show that there has been a Limited.
    limited = bool(sources) or not play.material.secret
    first = limited and not (state.protected if play.material.secret else state.answered)
    ruling = play.ruling(rule.PROTECTION, "protection", sources=sources, hqs=hqs, limited=limited, first=first)
    play.emit(Protected(state.turn, sources, hqs), ruling)
    for name, hq in zip(sources, hqs, strict=True):
        play.emit(Moved(still_boxed(state, hq), [IN_BOX, name]))
    if hqs:
        play.emit(Marked(hqs, PINNED_MARK), Ruling(rule.PINNED, "pinning", {"hqs": hqs}))
    if state.hqs_out:
        play.then(count_near)


@procedure
def count_near(play: OcsPlay) -> None:
    out = len(play.state.hqs_out)
    count = number("count", "Chinese HQs within ten hexes", 0, out)
    form = Form("near {count}", "Count the HQs", [count], declares=NEAR_TOPIC)
    question = f"How many Chinese HQs, of {out} on the map, are within ten hexes of an attack-capable UN unit?"
    play.ask(UN, rule.CANCELLING, question, form)
    # The die is thrown against a count of 0 too, so that it is there if the count is corrected.
    play.then(roll_to_cancel, play.state.turn)


def _intervene(play: OcsPlay, kind: str) -> None:
    state = play.state
    play.reading("full-includes-limited")
    play.emit(Intervened(state.turn, kind), play.ruling(FULL_RULES[kind], "full intervention", result=kind))
    if pinned := [name for name, token in state.pieces.items() if PINNED_MARK in token.marks]:
        play.emit(Marked(pinned, PINNED_MARK, on=False))
    play.then(roll_infiltration)
    play.then(deploy)
