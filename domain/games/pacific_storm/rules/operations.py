"""The table of Ops, and those of the changed ones that are not Korea's or the airborne troops'."""

from collections.abc import Callable, Iterator, Sequence

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.chances import by_height, trial
from domain.games.pacific_storm.rules import airborne, chits, korea
from domain.games.pacific_storm.rules.deployment import draw_from
from domain.games.pacific_storm.rules.effects import attacks, check_shot, need_in, shoot, wolf_modifier
from domain.games.pacific_storm.rules.forms import DONE, PASS, any_area, one_of
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Op, Situation
from domain.games.pacific_storm.terms import (
    AIR,
    ELIMINATED,
    GROUND_AIR_POOL,
    MAINLAND,
    NAVAL,
    NAVAL_POOL,
    NEUTRAL,
    PRC,
    UNTITLED,
    US,
    enemy,
)
from domain.tableside import Answer, Form, choice, number
from domain.tableside.waits import Risk
from domain.view.workings import Outcome
from domain.waiting import Choice

EXTRA_REINFORCEMENTS = 2
REINFORCEMENTS = by_height(high=True, result=lambda die: f"{die + EXTRA_REINFORCEMENTS} units")
STRIKE = Risk(
    {1: Outcome("collateral damage", -1), 2: Outcome("a miss", 0), **dict.fromkeys(range(3, 7), Outcome("a hit", 1))},
    note="Each target takes a roll of its own.",
)


def air_raid(war: War, seat: str) -> None:
    def objections(way: tuple[str, str]) -> list[Refusal]:
        return [refusal for hook in war.scenario.hooks.raid_objections for refusal in hook(war, way)]

    bases = list(dict.fromkeys(war.at(unit) for unit in war.units(seat=seat, kinds=[AIR])))
    ways = sorted(way for way in war.scenario.raids[seat] if way[0] in bases and not objections(way))

    def obey(war: War, answer: Answer) -> None:
        way = answer.word("base"), answer.word("area")
        war.check(objections(way))
        if way not in ways and (way in war.scenario.barred_raids or way[0] == way[1]):
            war.refuse("op-5", f"Op 5 gives no raid from {war.name(way[0])} on {war.name(way[1])}.")
        basis = "this scenario allows" if way in ways else "the players find that the base game allows"
        war.rule("op-5", "raid", areas=way, seat=seat, base=war.name(way[0]), target=war.name(way[1]), basis=basis)
        war.then("effects", seat=seat)

    def listed() -> list[Choice]:
        return [Choice(f"raid {to} from {base}", f"{war.name(to)}, from {war.name(base)}") for base, to in ways]

    form = Form(
        "raid {area} from {base}", "Raid a land area", [any_area(war, "land"), choice("base", "The base", bases)]
    )
    war.offer(seat, "op-5", "Which area is raided, and from where?", Order(form, obey, listed), DONE)


def reinforce(war: War, seat: str) -> None:
    die = war.die(seat, "op-8", "US reinforcements", REINFORCEMENTS)
    count = die + EXTRA_REINFORCEMENTS
    naval = count // 2
    if war.reading("naval-share") == "at-least" and len(war.units(NAVAL_POOL)) > naval:
        form = Form("naval {count}", "Draw them", [number("count", "From the naval pool", naval, count, [naval])])
        listed = [
            Choice(f"naval {share}", f"{share} naval, {count - share} other") for share in range(naval, count + 1)
        ]
        question = f"You draw {count} units. How many come from the naval pool?"
        naval = war.ask(seat, "op-8", question, form, listed=lambda: listed, default=f"naval {naval}").number("count")
    drawn = draw_from(war, [NAVAL_POOL] * naval + [GROUND_AIR_POOL] * (count - naval), "op-8")
    war.rule("op-8", "reinforcements", drawn, die=die, count=count, naval=naval, drawn=len(drawn))
    for area in dict.fromkeys(unit.arrives for unit in drawn):
        war.send([unit for unit in drawn if unit.arrives == area], area, "arrive")


def courtable(now: Situation) -> list[str]:
    neutrals = (name for name in now.scenario.diplomacy if now.state.nations[name] == NEUTRAL)
    return [name for name in neutrals if not now.marked(f"courted {name}")]


def diplomacy(war: War, seat: str) -> None:
    def court(name: str) -> Choice:
        return Choice(f"court {name}", f"Court {nations[name].name}: it joins on 1 to {war.scenario.diplomacy[name]}")

    nations = war.scenario.nations
    answer = war.ask(
        seat,
        "op-9",
        "Which neutral do you court? Each can be tried once.",
        Form("court {nation}", "Court it", [choice("nation", "The nation", courtable(war))]),
        *[DONE.form] * (not courtable(war)),
        listed=lambda: map(court, courtable(war)),
    )
    if answer.verb == "done":
        return
    nation = nations[answer.word("nation")]
    needed, areas = war.scenario.diplomacy[nation.id], war.homeland(nation.id)
    risk = trial(lambda die: die <= needed, "joins the US side", "stays neutral")
    die, outcome = war.attempt(seat, "op-9", f"diplomacy with {nation.name}", risk)
    war.rule("op-9", "diplomacy", areas=areas, nation=nation.name, die=die, needed=needed, result=outcome.result)
    war.mark(f"courted {nation.id}")
    if outcome.worth:
        war.join(nation.id, "op-9")


def wolves(now: Situation, seat: str) -> list[Unit]:
    return [unit for unit in now.units(seat=seat) if (unit.nation, unit.type) in now.scenario.lone_wolves]


def lone_wolf(war: War, seat: str) -> None:
    def obey(war: War, answer: Answer) -> None:
        wolf, target = war.unit(answer.word("unit")), war.unit(answer.word("target"))
        check_shot(war, wolf, target)
        salvo = shoot(war, seat, wolf, target, "op-24", wolf_modifier(war, wolf), needing=need_in(answer))
        salvo.record(war)
        if salvo.hit:
            war.hit(target, wolf)
        else:
            war.mark(f"wolf failed {wolf.nation}")
        war.then("effects", seat=seat)

    prey = one_of(war.units(seat=enemy(seat), kinds=NAVAL), "target", "The target")
    form = Form("wolf {unit} at {target}", "Attack", [one_of(wolves(war, seat), label="The submarine"), prey])
    war.offer(seat, "op-24", "Which submarine attacks, and what?", *attacks(form, obey), DONE)


def misfits(now: Situation, unit: Unit) -> Iterator[Refusal]:
    """Two Ops are for certain units only, in all the effects that are declared for them."""
    op = now.state.op.number if now.state.op else ""
    if op == "5" and unit.kind != AIR:
        yield Refusal("op-5", f"Op 5 is a raid by air units, and {unit.id} is not one.")
    if op == "24" and (unit.nation, unit.type) not in now.scenario.lone_wolves:
        yield Refusal("op-24", f"{unit.id} is not of a type that can be a lone wolf.")


def replacements(war: War, _seat: str) -> None:
    for part in ("heavy", "light", "air", "naval"):
        war.then(f"replace-{part}")


def replaceable(now: Situation, fits: Callable[[Unit], bool]) -> list[Unit]:
    return [unit for unit in now.units(ELIMINATED, nation=PRC) if "irreplaceable" not in unit.traits and fits(unit)]


def choose_replacement(war: War, units: Sequence[Unit], what: str) -> Unit | None:
    if not units:
        return None
    listed = [Choice(f"replace {unit.id}", unit.id) for unit in units]
    order = Order(Form("replace {unit}", "Bring it back", [one_of(units)]), listed=lambda: listed)
    answer = war.offer(PRC, "H3", f"Which {what} comes back?", order, PASS)
    if answer.verb == "pass":
        return None
    war.then("arrive", unit=answer.word("unit"), areas=MAINLAND, how="replace", rule="H3")
    return war.unit(answer.word("unit"))


def is_heavy_brigade(unit: Unit) -> bool:
    return "heavy" in unit.traits and "corps" not in unit.traits


def replace_heavy(war: War) -> None:
    choose_replacement(war, replaceable(war, is_heavy_brigade), "heavy brigade")


def replace_light(war: War) -> None:
    units = replaceable(war, lambda unit: unit.type in ("INF", "RECON", "SAM"))
    choose_replacement(war, units, "infantry, recon or SAM brigade")


def _draw_replacement(war: War, units: Sequence[Unit], what: str) -> None:
    if units:
        drawn = war.draw(PRC, "H3", f"the {what} that comes back", [unit.id for unit in units])
        war.then("arrive", unit=drawn, areas=MAINLAND, how="replace", rule="H3")


def replace_air(war: War) -> None:
    _draw_replacement(war, replaceable(war, lambda unit: unit.kind == AIR), "air unit")


def replace_naval(war: War) -> None:
    _draw_replacement(war, replaceable(war, lambda unit: unit.type in ("SAG", "SSK")), "naval unit")


def strike_targets(now: Situation) -> list[Unit]:
    return [unit for unit in now.units(*MAINLAND, nation=PRC) if unit.type != "SSM"]


def strike_bar(now: Situation, _seat: str) -> str:
    if now.state.actions.get(US, 0) <= 2:
        return "Op 30 cannot be the US side's first or second action."
    return "" if len(strike_targets(now)) > 1 else "There are not two Chinese units on the mainland to strike."


def missile_strike(war: War, seat: str) -> None:
    def obey(war: War, answer: Answer) -> None:
        targets = [war.unit(answer.word("unit")), war.unit(answer.word("other"))]
        if targets[0] is targets[1]:
            war.refuse("op-30", "The strike needs two different targets.")
        rolls = [war.attempt(seat, "op-30", f"the missile strike on {unit.id}", STRIKE) for unit in targets]
        for unit, (die, outcome) in zip(targets, rolls, strict=True):
            war.rule("op-30", "strike", [unit], [war.at(unit)], unit=unit.id, die=die, result=outcome.result)
            if outcome.worth < 0:
                war.award(1, "Collateral damage from the US missile strike", "op-30")
            elif outcome.worth and "corps" in unit.traits:
                war.hit(unit)
            elif outcome.worth:
                war.eliminate([unit])

    units = strike_targets(war)
    form = Form("strike {unit} and {other}", "Strike them", [one_of(units), one_of(units, "other", "The second unit")])
    war.offer(
        seat, "op-30", "Which two units on the mainland are struck?", Order(form, obey), *[DONE] * (len(units) < 2)
    )


def draw_chit(war: War, seat: str) -> None:
    war.then("draw-chit", seat=seat)


def _needs(found: Callable[[Situation, str], object], lack: str) -> Callable[[Situation, str], str]:
    return lambda now, seat: "" if found(now, seat) else lack


def table() -> dict[str, Op]:
    ops = {str(number): Op(UNTITLED) for number in range(1, 33)}
    ops |= {
        "2": Op("Start the ground war in Korea", (PRC, US), korea.start, 1, korea.start_bar, "op-2", 1),
        "3": Op("Move ground units overland"),
        "4": Op("Airborne units to Taiwan", (PRC,), airborne.reinforce_taiwan, 1, rule="op-4", habit=1),
        "5": Op("Air raid", procedure=air_raid, rule="op-5", habit=1),
        "7": Op("Airlift", procedure=airborne.airlift, rule="op-7", habit=1),
        "8": Op("Call for reinforcements", (US,), reinforce, rule="op-8", habit=4),
        "9": Op("Diplomacy", (US,), diplomacy, rule="op-9", habit=2),
        "10": Op("Interception", (US,)),
        "11": Op("Resolve the Korean war", procedure=korea.resolve, bar=korea.resolve_bar, rule="op-11", habit=3),
        "12": Op("Naval movement", habit=10),
        "16": Op("Re-base air units", habit=1),
        "17": Op("Air strike", habit=4),
        "21": Op("Airborne landing", procedure=airborne.para_drop, rule="op-21", habit=1),
        "22": Op("Air assault"),
        "24": Op("Lone wolves", procedure=lone_wolf, rule="op-24", habit=2),
        "25": Op("SSM attack", (PRC,), habit=1),
        "26": Op("Call for replacements", (PRC,), replacements, 3, rule="H3", habit=1),
        "27": Op("Draw a Hyperwar chit", procedure=draw_chit, rule="chits", habit=1),
        "28": Op("Assassin's Mace"),
        "29": Op("North Korean nuclear threat", (PRC,), korea.threaten, 1, rule="op-29", habit=1),
        "30": Op("Missile strike on China", (US,), missile_strike, 1, strike_bar, "op-30", 1),
    }
    for nuclear in ("31", "32"):
        ops[nuclear] = Op("Not used", bar=lambda _now, _seat: "Ops 31 and 32 are nuclear, and not used.", rule="op-31")
    ops["4"].bar = _needs(lambda now, _: airborne.taiwan_reserve(now), "No airborne unit is on the mainland.")
    ops["7"].bar = _needs(airborne.liftable, "No light unit is ready for an airlift.")
    ops["8"].bar = _needs(lambda now, _: now.units(NAVAL_POOL, GROUND_AIR_POOL), "Both pools are empty.")
    ops["9"].bar = _needs(lambda now, _: courtable(now), "No neutral is left that Op 9 can court.")
    ops["21"].bar = _needs(airborne.paratroops, "No airborne unit is ready to drop.")
    ops["24"].bar = _needs(wolves, "Only an SSX, SSN or SSGN can be a lone wolf, and none is in play.")
    ops["27"].bar = _needs(chits.left_in_cup, "No Hyperwar chit is left to draw.")
    return ops
