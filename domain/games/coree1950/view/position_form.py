"""The lines of a typed position and the commoner orders, as choices for a page."""

from collections.abc import Iterable

from domain.games.coree1950.data import Data, Unit
from domain.games.coree1950.terms import AIR_LEVELS, CADRE, PLAYER_PHASES, REDUCED, SEATS, TURNS, month_of
from domain.games.coree1950.view.board import TERRAIN
from domain.games.coree1950.view.working import CRT
from domain.view.position_form import Blank, OrderForm, Pick, PieceForm, PositionForm, tick

UNSTATED = ("", "not stated")
UNIT, TO = Blank("Unit", "piece"), Blank("To", "area")
ATTACK = (
    Blank("From", "area"),
    TO,
    Blank("With only", "piece", "with", many=True, optional=True),
    Blank("Led by", "piece", "lead", optional=True),
    Blank("With an OP", "tick", "op"),
    Blank("With the commandos", "tick", "commandos"),
)
ORDERS = (
    OrderForm("Attack", "attack", ATTACK),
    OrderForm("Attack again", "reattack", ATTACK),
    OrderForm("Move", "move", (UNIT, Blank("Through each zone", "area", many=True))),
    OrderForm("Hold", "hold"),
    OrderForm("Retreat", "retreat", (UNIT, TO)),
    OrderForm("Advance", "advance", (Blank("Units", "piece", many=True),)),
    OrderForm("Displace an HQ", "displace", (UNIT, TO)),
    OrderForm("Place a reinforcement", "place", (UNIT, TO)),
    OrderForm("Refit", "refit", (UNIT,)),
    OrderForm("Drop by air", "drop", (UNIT, TO)),
    OrderForm("Embark", "embark", (Blank("Units", "piece", many=True),)),
    OrderForm("Land", "land", (TO, Blank("Units", "piece", many=True))),
    OrderForm("End the phase", "end"),
)


def position_form(data: Data) -> PositionForm:
    turns = [*TURNS[1:], TURNS[0]]  # T0 has rules of its own, so it must not be what holds unless it is chosen.
    phases = [f"{seat} {phase}" for seat in SEATS for phase in PLAYER_PHASES]
    combat_first = sorted(phases, key=lambda phase: not phase.endswith("combat"))
    events = [(f"event {roll}", f"{roll}: {data.events[roll].name}") for roll in sorted(data.events)]
    terrains = [(f"terrain {{area}} {level}", name) for level, (name, _) in TERRAIN.items()]
    return PositionForm(
        settings=[
            Pick("Turn", [(f"turn {turn}", f"{turn} ({month_of(turn)})") for turn in turns]),
            Pick("Phase", [(f"phase {phase}", phase) for phase in combat_first]),
            _optional("Initiative", "initiative", range(1, 5)),
            _optional("Air", "air", AIR_LEVELS),
            *(_optional(f"{seat}'s OPs", f"op {seat}", range(10)) for seat in SEATS),
            *(tick(f"{seat} is in supply", f"supplied {seat}") for seat in SEATS),
        ],
        rarer_settings=[
            Pick("Event", [UNSTATED, *events]),
            _optional("China's intervention", "intervention", ["ready", *TURNS[1:]]),
            _optional("Landings made", "landings", range(3)),
            *(_optional(f"{seat}'s victory points", f"vp {seat}", range(200)) for seat in SEATS),
            tick("Winter", "winter"),
        ],
        area=[
            Pick("Terrain", [UNSTATED, *terrains]),
            Pick("Held by", [UNSTATED, *((f"control {seat} {{area}}", seat) for seat in SEATS)]),
        ],
        pieces={name: _piece(unit) for name, unit in data.units.items()},
        orders=ORDERS,
        combat_table=CRT,
    )


def _optional(label: str, words: str, values: Iterable[object]) -> Pick:
    return Pick(label, [UNSTATED, *((f"{words} {value}", str(value)) for value in values)])


def _piece(unit: Unit) -> PieceForm:
    if unit.is_hq:
        return PieceForm()
    weaker = [(name, name) for name, face in (("reduced", REDUCED), ("cadre", CADRE)) if face < len(unit.faces)]
    picks = [Pick("Side up", [("", "full"), *weaker]), tick("Fatigued", "fatigued")] if weaker else []
    return PieceForm(picks, "strength-quality")
