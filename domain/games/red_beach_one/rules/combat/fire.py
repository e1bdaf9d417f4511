"""One side's fire: its strength, the odds and the roll (1.2, 8.711, 8.712)."""

from dataclasses import dataclass
from fractions import Fraction

from domain.games.red_beach_one.results import Hit
from domain.games.red_beach_one.rules.combat.support import POINTS, firing, fought
from domain.games.red_beach_one.rules.knowledge import cell, count, fire_value, fort_multiplier, printed
from domain.games.red_beach_one.rules.procedure import Play, japanese
from domain.games.red_beach_one.terms import AIR, DESTROYER, POINT_STRENGTH, RESISTANCE, US, fort_at
from domain.games.red_beach_one.values import CRT, figure
from domain.rulings import Input

ASSAULT = "assault"
"""The piece that stands for the Japanese infantry while an assault lasts."""


@dataclass(frozen=True)
class Share:
    """What one piece or point adds to a strength."""

    name: str
    points: Fraction | int
    rule: str
    working: str = ""

    @property
    def as_input(self) -> Input:
        is_piece = self.rule not in ("8.93", "8.94", "declared")
        shown = f"{self.working} = " * bool(self.working) + f"{float(self.points):g}"
        return Input(self.name, shown, self.rule, [self.name] if is_piece else [])


def _multiplied(name: str, strength: int, factor: Fraction, rule: str) -> Share:
    return Share(name, strength * factor, rule, f"{strength} x {float(factor):g}")


def marine_fire(play: Play) -> list[Share]:
    state, combat = play.state, fought(play.state)
    target = "fort" if combat.target else "troops"
    supporting = [name for name in combat.supports if name in state.ashore()]
    shares = [
        _multiplied(name, printed(play, name), fire_value(play, state.units[name].kind, target), rule)
        for names, rule in ((firing(state), "1.2"), (supporting, "8.9"))
        for name in names
    ]
    if combat.adjustment:
        shares.append(Share("adjustment", combat.adjustment, "declared"))
    return shares + [Share(one, POINT_STRENGTH, POINTS[one][0]) for one in combat.supports if one in (AIR, DESTROYER)]


def marine_defence(play: Play, where: str) -> list[Share]:
    stack = play.state.stack(where)
    fighters = play.state.fighters(stack)
    counted = stack if stack == fighters or play.reading("hq-defence") == "counted" else fighters
    return [Share(name, printed(play, name), "8.711") for name in counted]


def fort_strength(play: Play, where: str) -> int:
    question = f"What is the strength of the fort in {where}?"
    return count(play, figure(f"strength of {fort_at(where)}", "8.712", question, 1, 30, (2, 3, 4)))


def fort_fire(play: Play, where: str) -> list[Share]:
    strength, level = fort_strength(play, where), play.balance(RESISTANCE).value
    factor = fort_multiplier(play, level) if level else Fraction(1)
    return [_multiplied(fort_at(where), strength, factor, "8.712")]


def japanese_defence(play: Play) -> list[Share]:
    """In an assault no fort counts, however near (9.225)."""
    combat = fought(play.state)
    if combat.target:
        return [Share(fort_at(combat.target), fort_strength(play, combat.target), "8.712")]
    infantry = [Share(ASSAULT, combat.infantry, "9.225")] if combat.infantry else []
    return infantry + ([Share(combat.tank, printed(play, combat.tank), "9.53")] if combat.tank else [])


def japanese_fire(play: Play) -> list[Share]:
    if target := fought(play.state).target:
        return fort_fire(play, target)
    kinds = ((one, "japanese-infantry" if one.name == ASSAULT else "japanese-tank") for one in japanese_defence(play))
    return [_multiplied(one.name, int(one.points), fire_value(play, kind, "troops"), one.rule) for one, kind in kinds]


def roll_fire(play: Play, side: str, fire: list[Share], defence: list[Share], areas: list[str]) -> tuple[int, str]:
    """Roll on the CRT and record it. The answer is the roll and the result. ``areas`` run from firer to target."""
    strength = max(int(sum(share.points for share in fire)), 0)
    against = int(sum(share.points for share in defence))
    if not against:
        play.reading("no-strength")
        against = 1
    column = f"{strength // against}:1"
    purpose = f"{'Marine' if side == US else 'Japanese'} fire on {areas[-1]}, {strength} against {against}, at {column}"
    roll = sum(play.roll(US if side == US else japanese(play), "8.712", purpose, 2))
    likely = ("1", "2", "1D", "2R") if strength // against + roll >= 9 else ("-", "D", "R", "1*")
    result = cell(play, CRT, roll, column, likely=likely)
    play.rule(
        "8.712",
        "fire",
        inputs=[share.as_input for share in (*fire, *defence)],
        side=side,
        firers=[share.name for share in fire],
        targets=[share.name for share in defence],
        areas=areas,
        attack=strength,
        defence=against,
        column=column,
        roll=roll,
        result=result,
        meaning=Hit.read(result if side != US else result.replace("*", "")).meaning,
    )
    return roll, result
