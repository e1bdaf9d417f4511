"""The ledger of points, and the ways in which the game ends."""

from collections.abc import Iterator

from domain.games.pacific_storm.scenario import Points
from domain.games.pacific_storm.situation import Ending, Situation
from domain.games.pacific_storm.terms import ELIMINATED, GROUND, PHILIPPINES, PRC, US

WINNING, LOSING = 10, -7
LOCALES = (("taiwan",), ("spratlys",), ("okinawa",), PHILIPPINES, ("kyushu",))


def ledger(now: Situation) -> Iterator[Points]:
    values = now.scenario.points
    for area in values:
        if now.state.control.get(area) == PRC:
            yield Points(values[area][0], f"China holds {now.name(area)}", _rule(area), values[area][1])
    if now.state.control.get("taiwan") == US:
        points, source = values["taiwan-lost"]
        yield Points(points, "The US side holds Taiwan", "points", source)
    points, source = values["carrier"]
    for unit in now.units(ELIMINATED, trait="carrier"):
        if "no-points" not in unit.traits:
            yield Points(points, f"{unit.id} sunk", "points", source)
    for award in now.state.awards:
        source = values[award.reason][1] if award.reason in values else "printed"
        yield Points(award.points, REASONS.get(award.reason, award.reason), award.rule, source, award.when)
    for made in now.state.declared("score"):
        reason = f"{made.answer.word('reason')} (declared by {made.answer.seat})"
        yield Points(made.answer.number("points"), reason, "base-points", "owner", made.turn, (made.number,))
    for more in now.scenario.hooks.ledger:
        yield from more(now)


REASONS = {"korea-won": "The Korean war is won", "korea-lost": "The Korean war is lost"}


def _rule(area: str) -> str:
    return {"okinawa": "H2", "kyushu": "kyushu"}.get(area, "points")


def carriers(now: Situation) -> list[str]:
    """The units whose presence on the map keeps the US side in the war."""
    return [
        unit.id
        for unit in now.units(trait="carrier")
        if now.on_map(unit) and ("full-strength-only" not in unit.traits or now.steps_left(unit) == unit.steps)
    ]


def conquests(now: Situation) -> list[str]:
    """One area for each of the five locales that Chinese ground units, not air-landed ones, hold alone."""
    troops = [unit for unit in now.units(nation=PRC, kinds=[GROUND]) if not unit.traits & {"airborne", "air-assault"}]
    garrisoned = {now.at(unit) for unit in troops}
    held = ([area for area in locale if area in garrisoned and not now.contested(area)] for locale in LOCALES)
    return [areas[0] for areas in held if areas]


def _no_carrier(now: Situation) -> str:
    return "" if carriers(now) else "no US carrier is left on the map"


def _guam(now: Situation) -> str:
    nations = {unit.nation for unit in now.units("guam", kinds=[GROUND])}
    return "Chinese troops stand alone on Saipan/Guam" if nations == {PRC} else ""


def _points(now: Situation) -> str:
    points = now.state.total("vp")
    return f"it has {points} points at the end of a US action" if points >= WINNING else ""


def _conquest(now: Situation) -> str:
    held = conquests(now)
    return f"Chinese troops hold {', '.join(map(now.name, held))}" if len(held) >= 4 else ""


def _collapse(now: Situation) -> str:
    points = now.state.total("vp")
    return f"China's total has fallen to {points}" if points <= LOSING else ""


def _time(now: Situation) -> str:
    limit = now.scenario.action_limit
    return f"{limit} Chinese actions have gone by" if now.state.actions.get(PRC, 0) >= limit else ""


def _annihilation(now: Situation) -> str:
    return "" if any(map(now.on_map, now.scenario.roster("", PRC, (), ""))) else "no Chinese unit is left on the map"


def endings() -> dict[str, Ending]:
    """China's come first, so that a victory in the last action stands."""
    return {
        "win-prc-a": Ending(PRC, "instant", "carriers", _no_carrier),
        "win-prc-b": Ending(PRC, "instant", "Guam", _guam),
        "win-prc-c": Ending(PRC, "us-action", "points", _points),
        "win-prc-d": Ending(PRC, "us-action", "conquest", _conquest),
        "win-us-a": Ending(US, "instant", "points", _collapse),
        "win-us-b": Ending(US, "us-action", "time", _time),
        "win-us-c": Ending(US, "instant", "annihilation", _annihilation),
    }
