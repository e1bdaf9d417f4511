"""Russia rearmed."""

from collections.abc import Iterator, Mapping

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Scenario, War
from domain.games.pacific_storm.options.amending import KOREAS, doing, of, provide
from domain.games.pacific_storm.rules import sequence
from domain.games.pacific_storm.scenario import Place, Quota, Unit
from domain.games.pacific_storm.situation import Situation, Zone
from domain.games.pacific_storm.terms import AIR, GROUND, MAINLAND, PRC, SUB, SURFACE

BOX = "russian-bases"
PATROLS = ("sea-of-japan", "north-pacific-ocean", "central-pacific-ocean")
FORWARD_BASES = ("okinawa", "taiwan", "kyushu", "luzon", "vietnam")


def rearmed_russia(scenario: Scenario) -> None:
    scenario.places[BOX] = Place(BOX, "Russian bases", "box", (173, 42), "RU", True, ("north-pacific-ocean",))
    scenario.places[BOX].naval[PRC] = None
    scenario.places["russia"].naval[PRC] = 13
    _equip(scenario)
    scenario.quotas |= {
        "russian-patrol": Quota("Russian SSNs at sea", of("RU", "SSN"), PATROLS, 2, rule="O17"),
        "russian-box-ships": Quota("surface units in the Russian bases", of("RU", SURFACE), (BOX,), 2, rule="O17"),
        "russian-box-boats": Quota("submarines in the Russian bases", of("RU", SUB), (BOX,), 2, rule="O17"),
    }
    closed, airfields = {"guam", *MAINLAND, *KOREAS}, {"russia", *FORWARD_BASES}
    scenario.zones |= {
        "russian-box": Zone("O17", "It takes only Russia's warships.", lambda unit: not _docks(unit), {BOX}),
        "russian-ground": Zone("O17", "Russia's troops never do.", of("RU", GROUND), closed),
        "russian-air": Zone("O17", "Russia's fighters have five forward bases.", of("RU", AIR), airfields, only=True),
        "russian-bombers": Zone(
            "O17",
            "It always bases in Russia.",
            lambda u: u.nation == "RU" and "long-range" in u.traits,
            {"russia"},
            only=True,
        ),
    }
    scenario.sudden_death_from = 4
    scenario.lone_wolves["RU", "SSN"] = 0
    provide(scenario, russian_action)
    scenario.hooks.setup_objections.append(_one_patrol)
    scenario.hooks.target_objections.append(_out_of_reach)
    scenario.hooks.use_objections.append(_failed_wolf)


def _docks(unit: Unit) -> bool:
    return unit.nation == "RU" and unit.naval and unit.type != "EKRANOPLAN"


def _equip(scenario: Scenario) -> None:
    traits = {"CGN": "protected", "SU47": "no-intercept"}
    for unit in scenario.select("RU"):
        if unit.type in traits:
            unit.traits.add(traits[unit.type])
        if unit.kind == GROUND:
            unit.traits.add("airlift")
        if "airborne" in unit.traits:
            unit.traits.add("ship-only")
        if unit.type in ("PARA", "MARINE"):
            unit.factors.setdefault(GROUND, (2,))
        if unit.type == "EKRANOPLAN":
            unit.size = 1
        if _docks(unit):
            unit.allowed = (BOX, *PATROLS) if unit.type == "SSN" else (BOX,)


def _one_patrol(now: Situation, at: Mapping[str, str]) -> Iterator[Refusal]:
    if len({at[boat.id] for boat in now.scenario.select("RU", "SSN")}.intersection(PATROLS)) > 1:
        yield Refusal("O17", "The Russian SSNs that start at sea start in one area.")


def _out_of_reach(now: Situation, target: Unit) -> Iterator[Refusal]:
    if now.at(target) == BOX:
        yield Refusal("O17", f"{target.id} cannot be attacked in the Russian bases.")


def _failed_wolf(now: Situation, unit: Unit) -> Iterator[Refusal]:
    if doing(now, PRC, "24") and unit.kind == SUB and now.marked(f"wolf failed {unit.nation}"):
        nation = now.scenario.nations[unit.nation].name
        yield Refusal("O17", f"A Lone Wolf attack by {nation} has already failed.", reading="failed-wolves")


def russian_action(war: War) -> None:
    if war.state.op and doing(war, PRC, "12") and not war.state.op.combat:
        war.rule("O17", "russian-cruise")
    else:
        sequence.russian_action(war)
