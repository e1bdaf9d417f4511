"""The three victories, in their order (V1 to V3)."""

from dataclasses import dataclass

from domain.games.korean_war.rules.war import War, phase_of
from domain.games.korean_war.state import WarPlay, procedure
from domain.games.korean_war.terms import ENEMY, NAMES, NK, POINTS, UN
from domain.prose import capitalised
from domain.rulings import Ruling
from domain.tableside import Form, text

CLAIM = Form(
    "claim {ground}",
    "Claim a military victory",
    [text("ground", "The base game's condition that is met", ["the base game's condition is met"])],
    "V1",
    declares="claim",
    voidable=True,
)
CONCEDE = Form("concede", "Agree that it is met", declares="reply")
CONTEST = Form("contest", "Deny it, and play on", declares="reply")


@dataclass(frozen=True)
class Verdict:
    winner: str | None
    kind: str
    ruling: Ruling


@procedure
def answer_claim(play: WarPlay, fact: int) -> None:
    claim = play.state.declarations[fact - 1]
    if not claim.void:
        seat = claim.answer.seat
        question = f"{capitalised(NAMES[seat])} claims a military victory: {claim.answer.word('ground')}. Is that so?"
        play.ask(ENEMY[seat], "V1", question, CONCEDE, CONTEST, about={"claim": fact})
        play.then(judge)


@procedure
def judge(play: WarPlay) -> None:
    if found := verdict(play):
        play.end(found.winner, found.kind, found.ruling)


def verdict(play: WarPlay) -> Verdict | None:
    """How the game has ended, if it has."""
    return _military(play) or _on_points(play)


def _military(play: WarPlay) -> Verdict | None:
    for reply in play.state.declared("reply"):
        claim = play.state.declarations[int(reply.about["claim"]) - 1]
        if reply.answer.verb == CONCEDE.verb and not claim.void and War.of(play).is_played(phase_of(claim)):
            play.rely_on(claim.number, reply.number)
            seat = claim.answer.seat
            ruling = play.ruling("V1", "military-victory", winner=seat, ground=claim.answer.word("ground"))
            return Verdict(seat, "military victory", ruling)
    return None


def _on_points(play: WarPlay) -> Verdict | None:
    war = War.of(play)
    cities = war.cities(war.last_turn)
    if len(cities) < len(ENEMY) or war.owed(war.last_turn * war.terms.phases):
        return None
    play.rely_on(*(one.number for one in cities.values()))
    worth = {seat: one.answer.number("worth") for seat, one in cities.items()}
    rule, kind, winner = "V2", "substantial victory", leader(worth)
    if winner is None:
        winner = leader({seat: play.total(POINTS, seat) for seat in (NK, UN)})
        rule, kind = "V3", "marginal victory" if winner else "draw"
    play.reading("victory-order")
    ruling = play.ruling(
        rule,
        "victory",
        winner=winner or "",
        victory=kind,
        last_turn=war.last_turn,
        nk_cities=worth[NK],
        un_cities=worth[UN],
        nk_points=play.state.total(POINTS, NK),
        un_points=play.state.total(POINTS, UN),
    )
    return Verdict(winner, kind, ruling)


def leader(scores: dict[str, int]) -> str | None:
    return None if scores[NK] == scores[UN] else max(scores, key=scores.__getitem__)
