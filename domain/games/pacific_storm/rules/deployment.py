"""The set-up, and units that arrive, are called away or must find a new base."""

from collections.abc import Iterator, Mapping, Sequence

from domain.errors import Refusal
from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.rules import limits
from domain.games.pacific_storm.rules.forms import PASS, any_area, one_of, some_of
from domain.games.pacific_storm.scenario import Move, Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import (
    AIR,
    AT_WAR,
    GROUND,
    GROUND_AIR_POOL,
    MAINLAND,
    NAVAL_POOL,
    PRC,
    US,
    US_BASES,
    WITHDRAWN,
)
from domain.prose import listed
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice


def muster(war: War) -> None:
    """Every unit stands at its default, which its side may then change."""
    scenario = war.scenario
    belligerents = {name: one.seat for name, one in scenario.nations.items() if one.status == AT_WAR}
    soil = (place for place in scenario.places.values() if place.kind != "pool")
    control = {place.id: belligerents[place.nation] for place in soil if place.nation in belligerents}
    at = {unit.id: unit.start for unit in scenario.units.values()}
    statuses = {name: one.status for name, one in scenario.nations.items()}
    war.emit(facts.Mustered(*(dict(sorted(part.items())) for part in (at, statuses, control))))
    for seat in scenario.setup_order:
        war.then("deploy", seat=seat)
        for _ in range(scenario.opening_chits[seat]):
            war.then("draw-chit", seat=seat)
    war.then("begin")


def deploy(war: War, seat: str) -> None:
    free = [unit for unit in war.scenario.units.values() if unit.allowed and war.seat_of(unit) == seat]
    war.offer(
        seat,
        "setup",
        "Your forces stand at their defaults. Change any that the set-up leaves to you, and then finish the set-up.",
        Order(Form("deploy {units} to {area}", "Set units up elsewhere", [some_of(free), any_area(war)]), _redeploy),
        Order(Form("ready", "Finish the set-up")),
        default="ready",
    )


def starting_areas(unit: Unit) -> list[str]:
    return list(dict.fromkeys([unit.start, *unit.allowed]))


def _one_of(now: Situation, areas: Sequence[str]) -> str:
    """Areas as alternatives in a sentence, with all the seas as one."""
    seas = set(now.scenario.areas("sea"))
    at_sea = seas <= set(areas)
    names = [now.scenario.places[area].in_prose for area in areas if not (at_sea and area in seas)]
    return listed(names + ["any sea area"] * at_sea, "or")


def _redeploy(war: War, answer: Answer) -> None:
    units, to = war.named(answer, "units", "setup"), answer.word("area")
    for unit in units:
        if war.seat_of(unit) != answer.seat:
            raise Refusal("setup", f"{unit.id} is not yours to set up.")
        if to not in (places := starting_areas(unit)):
            where = war.scenario.places[to].in_prose
            war.refuse("setup", f"{unit.id} cannot start in {where}.", f"It may start in {_one_of(war, places)}.")
    after = {**war.state.at, **{unit.id: to for unit in units}}
    war.check(setup_objections(war, after, units))
    war.check(limits.crowding(war, Move(tuple(units), to, answer.seat), after))
    war.check(refusal for unit in units for refusal in limits.off_limits(war, unit, to))
    war.send(units, to, "deploy")
    war.again()


def setup_objections(now: Situation, at: Mapping[str, str], moved: Sequence[Unit] = ()) -> Iterator[Refusal]:
    """To the whole set-up, or to where ``moved`` stand: a limit that was passed by consent holds up no other unit."""
    placed = moved or list(now.scenario.units.values())
    for quota in now.scenario.quotas.values():
        for area in dict.fromkeys(at[unit.id] for unit in placed if quota.counts(unit) and at[unit.id] in quota.areas):
            within = [area] if quota.each else quota.areas
            count = sum(at[unit.id] in within and quota.counts(unit) for unit in now.scenario.units.values())
            if count > quota.most:
                reason = f"The set-up allows {quota.most} {quota.what}, and this would make {count}."
                yield Refusal(quota.rule, reason, "Deploy one of the others elsewhere first.")
    bombers = [unit for unit in now.scenario.select(PRC) if "long-range" in unit.traits]
    parted = len({at[unit.id] for unit in bombers}) > 1 and any(unit in placed for unit in bombers)
    if parted and now.readings["bombers"] == "together":
        hint = f"Deploy them together: {', '.join(unit.id for unit in bombers)}."
        yield Refusal("setup", "China's long-range air units start in one area.", hint, reading="bombers")
    for more in now.scenario.hooks.setup_objections:
        agreed = {refusal.reason for refusal in more(now, now.state.at) if moved}
        yield from (refusal for refusal in more(now, at) if refusal.reason not in agreed)


def arrive(war: War, unit: str, areas: Sequence[str], how: str = "arrive", rule: str = "arrivals") -> None:
    """Its side places a unit in one of the areas. With room in none, it is lost to the game."""
    newcomer = war.unit(unit)
    if how == "rebase" and not war.in_play(newcomer):
        return
    open_to_it = [area for area in areas if area in war.scenario.places and limits.allows(war, [newcomer], area)]
    if not open_to_it:
        war.withdraw([newcomer])
        return
    to = open_to_it[0]
    if len(open_to_it) > 1:
        form = Form(f"deploy {unit} to {{area}}", f"Place {unit}", [choice("area", "The area", open_to_it, [to])])
        listed = [Choice(f"deploy {unit} to {area}", war.name(area), (unit,), target=area) for area in open_to_it]
        question = f"Where does {unit} go?"
        answer = war.ask(war.seat_of(newcomer), rule, question, form, listed=lambda: listed, default=listed[0].order)
        to = answer.word("area")
    war.send([newcomer], to, how)


def rebase(war: War, areas: Sequence[str], seat: str = "") -> None:
    """The emergency move of every unit, or of one seat's, out of areas that have closed."""
    for unit in war.units(*areas, seat=seat) if areas else ():
        side = war.seat_of(unit)
        havens = [area for area, master in sorted(war.state.control.items()) if master == side and area not in areas]
        coasts = war.scenario.seas_by(war.at(unit)) if unit.naval else ()
        usual = [US_BASES] if side == US else [*MAINLAND]
        if "carrier" in unit.traits:
            # The default must not be the one answer that can lose the game.
            usual = [*coasts, *usual]
        war.then("arrive", unit=unit.id, areas=list(dict.fromkeys([*usual, *havens, *coasts])), how="rebase")


def removable(war: War, units: Sequence[Unit]) -> list[Unit]:
    """A random event cannot take the last step of a corps ashore (H6), so it cannot take such a corps whole."""
    return [u for u in units if "event-exempt" not in u.traits and not ("corps" in u.traits and war.ashore(u))]


def remove(
    war: War,
    seat: str,
    count: int,
    kinds: Sequence[str] = (GROUND, AIR),
    areas: Sequence[str] = (),
    nation: str = PRC,
    fate: str = WITHDRAWN,
    rule: str = "events",
    may: bool = False,
) -> None:
    """``seat`` picks so many of a nation's units, one at a time, or as many as there are. With ``may``, it need not."""
    candidates = removable(war, war.units(*areas, nation=nation, kinds=kinds))
    if not count or not candidates:
        return
    answer = war.ask(
        seat,
        rule,
        "Which unit goes?" if count == 1 else f"{count} more units must go. Which is next?",
        Form("lose {unit}", "Remove a unit", [one_of(candidates)]),
        *[PASS.form] * may,
        listed=lambda: [Choice(f"lose {unit.id}", unit.id, (unit.id,)) for unit in candidates],
    )
    if answer.verb == "lose":
        war.eliminate([war.unit(answer.word("unit"))], fate)
        war.then("remove", seat=seat, count=count - 1, kinds=kinds, areas=areas, nation=nation, fate=fate, rule=rule)


def draw_from(war: War, pools: Sequence[str], rule: str) -> list[Unit]:
    """One unit drawn blind from each pool in turn, while it lasts."""
    drawn: list[Unit] = []
    for pool in pools:
        if left := [unit.id for unit in war.units(pool) if unit not in drawn]:
            drawn.append(war.unit(war.draw(US, rule, f"a unit from the {war.name(pool)}", left)))
    return drawn


def divert(
    war: War,
    count: int,
    pools: Sequence[str] = (GROUND_AIR_POOL, NAVAL_POOL),
    or_map: bool = False,
    areas: Sequence[str] = (),
) -> None:
    """An event calls US reinforcements away, from the pools by turns. ``areas`` narrows where the rest come from."""
    drawn = draw_from(war, [pools[turn % len(pools)] for turn in range(count)], "event-draws")
    war.withdraw(drawn)
    if or_map and len(drawn) < count:
        war.then("remove", seat=US, count=count - len(drawn), nation=US, areas=areas)
