"""Isolation (S1) and the placing of depots (S2), judged on a declared path."""

import re
from collections.abc import Callable
from fractions import Fraction

from domain.errors import Refusal, did_you_mean
from domain.games.korean_war.state import WarPlay
from domain.games.korean_war.terms import SUPPLY_RANGE, mixed
from domain.spelling import with_zeros
from domain.tableside import Answer, Form, choice, text

NETWORK, OPEN = ("road", "rail"), "open"
NO_PATH = "none"
_COST = re.compile(r"([0-9]{1,3} )?[0-9]{1,3}/[1-9][0-9]?|[0-9]{1,3}(\.[0-9]{1,2})?")

TRACE = Form(
    "trace {unit} costs {path}",
    "Trace a unit's supply",
    [
        text("unit", "The unit", ["1st Division", "3rd Division", "6th Division"]),
        text(
            "path", "The MP to a source, whole or leg by leg (12 + 9.5), or none", ["12 + 9.5", "18", "30", "22 + 11"]
        ),
    ],
    "S1",
    declares="trace",
    voidable=True,
)
DEPOT = Form(
    "depot {place} on {site} by {path} to {end}",
    "Place a depot",
    [
        text("place", "Where", ["Seoul", "Taejon", "Chunchon"]),
        choice("site", "What it stands on", (*NETWORK, "city", OPEN), ["road", "city"]),
        text("path", "The stretches of its path in order: road, rail or open", ["road", "rail", "road rail"]),
        choice("end", "Where the path ends", ("production", "elsewhere"), ["production"]),
    ],
    "S2",
    declares="depot",
    voidable=True,
)


def cost(trace: Answer) -> Fraction | None:
    """What the declared path costs, or ``None`` if the unit has no path."""
    path = trace.word("path")
    if path.casefold() == NO_PATH:
        return None
    legs = [leg.strip().removesuffix("mp").strip() for leg in with_zeros(path).split("+")]
    if not all(map(_COST.fullmatch, legs)):
        hint = f"Give the MP like 31, 12 + 9.5 or 20 + 3 1/3, or write '{NO_PATH}'."
        raise Refusal("S1", f"The cost of the path cannot be '{path}'.", hint)
    return sum((Fraction(figure) for leg in legs for figure in leg.split()), Fraction(0))


def is_isolated(trace: Answer) -> bool:
    points = cost(trace)
    return points is None or points > SUPPLY_RANGE


def distance_in_words(trace: Answer) -> str:
    points = cost(trace)
    return "no path" if points is None else f"{mixed(points)} MP"


def judge_trace(play: WarPlay, trace: Answer) -> None:
    kind = "isolated" if is_isolated(trace) else "in-range"
    unit = trace.word("unit")
    pieces = [name for name in play.state.pieces if name.casefold() == unit.casefold()]
    play.cite("supply range", "printed")
    play.rule("S1", kind, unit=unit, distance=distance_in_words(trace), limit=SUPPLY_RANGE, pieces=pieces)


def objection(depot: Answer, reading: Callable[[str], str]) -> tuple[str, str] | None:
    """The rule that forbids the depot, and why."""
    site, stretches = depot.word("site"), _stretches(depot)
    if site == OPEN:
        return "S2", "it is on no road, rail line or city"
    if depot.word("end") != "production":
        return "S2", "its path does not reach a production city"
    route = [site, *stretches] if site in NETWORK else stretches
    joined = next((index for index, kind in enumerate(route) if kind in NETWORK), None)
    if joined is None or (joined and reading("depot-approach") == "never"):
        return "S2", "its path does not run along a road or a rail line from the start"
    if OPEN in route[joined:]:
        return "S2.1", "its path leaves the road or rail line before the production city"
    if len(set(route[joined:])) > 1 and reading("road-and-rail") == "single":
        return "S2.1", "its path changes between road and rail"
    return None


def judge_depot(play: WarPlay, depot: Answer, *, corrected: bool = False) -> None:
    """A depot that a correction shows to be misplaced is already on the map, so it is ruled out and not refused."""
    fault, place = objection(depot, play.reading), depot.word("place")
    areas = [name for name in play.setup.data["areas"] if name.casefold() == place.casefold()]
    if fault and corrected:
        play.rule(fault[0], "depot-forbidden", place=place, why=fault[1], areas=areas)
        return
    if fault:
        play.refuse(fault[0], f"No depot may be placed at {place}: {fault[1]}.", "Choose another site or path.")
    play.rule("S2", "depot", place=place, path=", then ".join(_stretches(depot)), areas=areas)


def _stretches(depot: Answer) -> list[str]:
    words = re.findall(r"[^\s,+]+", depot.word("path").casefold())
    for word in words or [depot.word("path")]:
        if word not in (*NETWORK, OPEN):
            hint = did_you_mean(word, (*NETWORK, OPEN)) or "Write road, rail or open for each, like 'road rail'."
            raise Refusal("S2", f"A stretch of the path cannot be '{word}'.", hint)
    return words
