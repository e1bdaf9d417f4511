"""A bot that plays out a likely Pacific Storm. It invents the base game's part: how far units go, and what they hit."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from domain.errors import Refusal
from domain.games.pacific_storm.referee import StormReferee
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AIR, GROUND, NAVAL, PRC, SURFACE, US, enemy
from domain.match import Match
from domain.waiting import Choice, Decision
from workers.bots.random_bot import RandomBot

OBJECTIVES = ("spratlys", "okinawa", "luzon", "palawan", "kyushu", "mindanao", "visayas", "borneo", "malaya", "taiwan")
REACH = {AIR: 16.0, GROUND: 0.0}
"""In degrees, how far a unit fires. A ship fires within its own area, or across a coast."""
NAVAL_REACH, MOST_SHOTS = 9.0, 3
USUAL_EFFECTS = {"send", "fire", "hit", "repair", "score", "done"}
WHIM = 0.15
"""How often it leaves its Op to the random bot, which also tries the orders that options add."""


class Admiral:
    game = "pacific-storm"
    kind = "admiral"

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._fallback = RandomBot(seed)

    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        waiting = cast(Decision, match.waiting())
        now = cast(StormReferee, match.rules).situation(match.state)
        listed = [choice.order for choice in choices]
        for order in self._plans(now, waiting, listed):
            if order in listed or _is_legal(match, waiting.seat, order):
                return order
        return self._fallback.choose(match, choices)

    def _plans(self, now: Situation, waiting: Decision, listed: Sequence[str]) -> Iterator[str]:
        seat, prompts = waiting.seat, {prompt.form.split()[0]: prompt for prompt in waiting.prompts}
        if "result" in prompts:
            yield f"result {prompts['result'].parameters[0].likely[0]}"
        elif "given" in prompts and "korea row" in prompts["given"].form:
            roll = int(prompts["given"].form.split()[3])
            yield prompts["given"].form.format(value=US if roll < 1 else PRC if roll > 6 else "stalemate")
        elif "op" in prompts:
            ops = [order for order in listed if order.startswith("op ")]
            weights = [now.scenario.ops[order[3:]].habit + 0.01 for order in ops]
            if self._random.random() > WHIM:
                yield self._random.choices(ops, weights)[0]
        elif "fire" in prompts and "done" in listed:
            if prompts.keys() - USUAL_EFFECTS and self._random.random() < WHIM:
                return
            yield from self._conduct(now, seat)
            yield "done"
        elif "drop" in prompts and seat == PRC:
            brigade = self._random.choice(prompts["drop"].parameters[0].choices)
            yield f"drop {brigade} on {self._objective(now, seat)} across 2"
            yield "done"
        elif "drop" in prompts:
            yield f"drop {prompts['drop'].parameters[0].choices[0]} on {self._objective(now, seat)}"
            yield "done"
        elif "ready" in listed or "divert" in prompts:
            yield waiting.default or "done"

    def _conduct(self, now: Situation, seat: str) -> Iterator[str]:
        op = now.state.op
        if op is None:
            return
        if op.number == "12" and not op.units:
            yield from self._landings(now, seat)
            yield from self._sorties(now, seat)
        elif op.number == "16" and not op.units:
            planes, bases = now.units(seat=seat, kinds=[AIR]), [a for a, by in now.state.control.items() if by == seat]
            for plane in self._random.sample(planes, min(3, len(planes))):
                yield f"send {plane.id} to {self._random.choice(bases)}"
        elif op.number in ("5", "12", "17", "21") and self._random.random() > 1 / (MOST_SHOTS + 1):
            side = seat if not op.combat or self._random.random() < 0.6 else enemy(seat)
            yield from self._shots(now, side, [now.unit(name) for name in op.units])

    def _objective(self, now: Situation, seat: str) -> str:
        held = now.state.control
        wanted = [area for area in OBJECTIVES if (held.get(area) == PRC) == (seat == US) or now.contested(area)]
        return self._random.choice(wanted[:3] or OBJECTIVES)

    def _landings(self, now: Situation, seat: str) -> Iterator[str]:
        goal = self._objective(now, seat)
        if self._random.random() < 0.6 and (seat == PRC or PRC in now.holders(goal)):
            brigades = now.units(nation=seat, kinds=[GROUND], trait="light")
            idle = [unit.id for unit in brigades if now.at(unit) not in (*OBJECTIVES, "guam")]
            if idle:
                yield f"send {', '.join(self._random.sample(idle, min(2, len(idle))))} to {goal}"

    def _sorties(self, now: Situation, seat: str) -> Iterator[str]:
        ships = [unit for unit in now.units(nation=seat, kinds=NAVAL) if "amphibious" not in unit.traits]
        foes = [now.at(unit) for unit in now.units(seat=enemy(seat), kinds=NAVAL) if now.kind_of(now.at(unit)) == "sea"]
        for leader in self._random.sample(ships, min(3, len(ships))):
            squadron = [unit.id for unit in ships if now.at(unit) == now.at(leader)][:4]
            yield f"send {', '.join(squadron)} to {self._random.choice(foes or ['east-china-sea'])}"

    def _shots(self, now: Situation, seat: str, involved: Sequence[Unit]) -> Iterator[str]:
        """Where the Op has brought units together, or else by aircraft."""
        scenes = {now.at(unit) for unit in involved if unit.kind != AIR and now.on_map(unit)}
        firers = now.units(*scenes, seat=seat) if scenes else now.units(seat=seat, kinds=[AIR])
        targets = now.units(*scenes, seat=enemy(seat), kinds=[*NAVAL, GROUND] if scenes else [SURFACE])
        pairs = [(firer, target) for firer in firers if firer.nation != "RU" for target in targets]
        near = [pair for pair in pairs if _in_reach(now, *pair)]
        for firer, target in self._random.sample(near, min(2, len(near))):
            yield f"fire {firer.id} at {target.id}"


def _in_reach(now: Situation, firer: Unit, target: Unit) -> bool:
    (x, y), (u, v) = (now.scenario.places[now.at(unit)].centre for unit in (firer, target))
    return bool(((x - u) ** 2 + (y - v) ** 2) ** 0.5 <= REACH.get(firer.kind, NAVAL_REACH))


def _is_legal(match: Match, seat: str, order: str) -> bool:
    try:
        match.decide(seat, order)
    except Refusal:
        return False
    return True
