"""Each kind of ruling in words."""

from collections.abc import Iterable

from domain.events import Fact
from domain.games.red_beach_one.rules.combat.fire import ASSAULT
from domain.games.red_beach_one.rules.combat.support import POINTS
from domain.games.red_beach_one.rules.resistance import AT_THE_START
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import AIR, BEACHES, BOXES, DESTROYER, ENGINEER, RESERVE, US, box_name
from domain.prose import capitalised, listed
from domain.rulings import Ruling
from domain.tableside import Wording, facts
from domain.tableside.view.words import Wordings
from domain.view.captions import Arrow, Caption, Clash

_NAMES = {
    AIR: "an air strike",
    DESTROYER: "a destroyer",
    ENGINEER: "an engineer platoon",
    ASSAULT: "Japanese infantry",
    "adjustment": "a declared adjustment",
}


def names_of(names: Iterable[str]) -> str:
    return listed(_NAMES.get(name) or name.replace("fort-", "the fort in ") for name in names)


def _sentence(text: str) -> str:
    return f"{capitalised(text)}."


def place_name(where: str) -> str:
    return box_name(where) if where in BOXES else "the Floating Reserve" if where == RESERVE else where


def _movement(ruling: Ruling) -> Caption:
    pieces, origin, to = (ruling.values[name] for name in ("pieces", "origin", "to"))
    verb, kind, arrow = {
        "moved": ("moved", "move", "move"),
        "advanced": ("advanced", "move", "advance"),
        "retreated": ("fell back", "retreat", "retreat"),
    }[ruling.kind]
    text = f"{names_of(pieces)} {verb} from {origin} to {to}."
    return Caption(text, kind, pieces, [origin, to], [Arrow(arrow, [origin, to])] if origin != to else [])


def _loaded(ruling: Ruling) -> Caption:
    pieces, to = ruling.values["pieces"], ruling.values["to"]
    return Caption(f"{names_of(pieces)} embarked in {box_name(to)}.", "reinforcement", pieces, [to])


def _painted(ruling: Ruling) -> Caption:
    areas = ruling.values["areas"]
    where = listed(areas) if len(areas) <= 4 else f"{len(areas)} hexes"
    return Caption(f"The terrain of {where} was declared.", "admin")


def _landed(ruling: Ruling) -> Caption:
    pieces, origin, to = (ruling.values[name] for name in ("pieces", "origin", "to"))
    beach = BEACHES[origin.partition(":")[0]]
    return Caption(f"{pieces[0]} came ashore on {beach}, at {to}.", "reinforcement", pieces, [to])


def _wave_ashore(ruling: Ruling) -> Caption:
    news = f"{names_of(ruling.values['pieces'])} landed on {ruling.values['beach']}"
    text = f"{news}, with no Tactical Impulse check."
    return Caption(text, "reinforcement", ruling.values["pieces"], headline=news)


def _resistance(ruling: Ruling) -> Caption:
    amount, reason = ruling.values["amount"], ruling.values["reason"]
    if reason == AT_THE_START:
        return Caption(f"Resistance starts at {amount}.", "score")
    return Caption(f"Resistance {'rose' if amount > 0 else 'fell'} by {abs(amount)}, with {reason}.", "score")


def _attack(ruling: Ruling) -> Caption:
    pieces, origin, to = (ruling.values[name] for name in ("pieces", "origin", "to"))
    text = f"{names_of(pieces)} attacked the fort in {to} from {origin}."
    return Caption(text, "attack", pieces, [origin, to], [Arrow("attack", [origin, to])])


def _assault(ruling: Ruling) -> Caption:
    values = ruling.values
    force = f"Japanese infantry of strength {values['strength']}" + f", with {values['tank']}," * bool(values["tank"])
    news = f"The Japanese assaulted {names_of(values['pieces'])} in {values['at']}"
    text = f"{force} assaulted {names_of(values['pieces'])} in {values['at']}."
    return Caption(text, "attack", [*values["pieces"], ASSAULT], [values["at"]], headline=news)


def _support(ruling: Ruling) -> Caption:
    source, where = ruling.values["source"], ruling.values["at"]
    text = _sentence(f"{names_of([source])} supported the stack in {where}")
    return Caption(text, "attack", [] if source in POINTS else [source], [where])


def _fire(ruling: Ruling) -> Caption:
    values = ruling.values
    firers, targets, areas = values["firers"], values["targets"], values["areas"]
    text = _sentence(
        f"{names_of(firers)} fired on {names_of(targets)}: {values['attack']} against {values['defence']} "
        f"is {values['column']}, and a roll of {values['roll']} gave {values['meaning']}"
    )
    pieces = [name for name in firers if name not in (*POINTS, "adjustment")]
    figures = values["attack"], values["defence"], values["column"], str(values["roll"]), values["result"]
    clash = Clash(pieces, targets, *figures, values["meaning"], won=values["meaning"] != "no effect")
    arrows = [Arrow("attack", areas)] if len(areas) > 1 else []
    reported = values["side"] == US and len(areas) > 1
    return Caption(text, "combat", [*pieces, *targets], areas, arrows, clash=clash if reported else None)


def _eliminated(ruling: Ruling) -> Caption:
    name, origin = ruling.values["unit"], ruling.values["origin"]
    if ruling.rule == "8.87":
        return Caption(f"{name} was merged away, and counts as eliminated.", "loss", [name], [origin])
    news = f"{name} was eliminated in {place_name(origin)}"
    text = f"{news}." + " It returns at the next interphase." * ruling.values["returns"]
    return Caption(text, "loss", [name], [origin], headline=news, fatal=True)


def is_bookkeeping(fact: Fact[State], ruling: Ruling | None) -> bool:
    """Values read off the printed game, and markers. The rulings that they lead to tell the story."""
    if isinstance(fact, facts.Declared):
        return fact.declaration.topic != "free"
    return ruling is None and isinstance(fact, facts.Marked | facts.TrackSet)


WORDINGS: Wordings = {
    "set-up": Wording("The Marines wait in the Floating Reserve.", "reinforcement"),
    "barred": Wording("'{order}' is not allowed. {reason}"),
    "mustered": Wording("{pieces} joined the Floating Reserve.", "reinforcement"),
    "named": Wording("{count} rifle companies joined the Floating Reserve.", "reinforcement"),
    "painted": _painted,
    "copied": Wording("{count} values were copied from the players' game."),
    "loaded": _loaded,
    "recalled": Wording("{pieces} went back to the Floating Reserve.", "move"),
    "returned": Wording("{pieces} came back to the Floating Reserve.", "reinforcement"),
    "communications": Wording("The call to {who} rolled {die}, modified to {total}: it {outcome}.", "roll"),
    "coastal": Wording("Coastal fire on {box} rolled {roll}: {meaning}.", "combat"),
    "landed": _landed,
    "wave-ashore": _wave_ashore,
    "posting": _resistance,
    "amtracs": Wording("Am Trac losses at {where} rolled {roll}: {lost} lost, {left} left.", "loss"),
    "engineers": Wording("Engineer losses rolled {roll}: {lost} lost for good, {left} left.", "loss"),
    "recovery": Wording("Used and finished markers came off. Air strikes: {air}. Destroyers: {destroyers}."),
    "activated": Wording("A Ground Segment began in {at} for {pieces}.", "move", quiet=True),
    "finished": Wording("The turn is over for {pieces}, by {why}.", quiet=True),
    "moved": _movement,
    "advanced": _movement,
    "retreated": _movement,
    "held": Wording("{pieces}: declared unable to retreat, at the cost of a step.", "retreat"),
    "exception": Wording("An exception to zones of control is declared for the retreat to {to}.", "retreat"),
    "surveyed": Wording("Hex {at} is {terrain}."),
    "cell-corrected": Wording("The corrected value holds from now on. Results already applied stand unless rewound."),
    "supplied": Wording("{pieces} traced supply to {source}, at a distance of {length}."),
    "fort-found": Wording("A fort stands in {at}.", quiet=True),
    "too-many-forts": Wording("That is {over} more than 'forts on the map'. All must fall, unless one is corrected."),
    "attack": _attack,
    "support": _support,
    "adjusted": Wording("The fire strength is changed by {points:+}, as declared.", "attack"),
    "first-fire": Wording("The fort in {target} fired first, since {at} is open ground.", "attack"),
    "fire": _fire,
    "inflicted": Wording("The stack in {at} took a declared result of {result}.", "combat"),
    "fort-destroyed": Wording("The fort in {at} was destroyed.", "loss", "The fort in {at} was destroyed"),
    "step-lost": Wording("{pieces} lost a step, and has {left} left.", "loss"),
    "track-set": Wording("This turn's {track} are now {value}, as declared."),
    "flipped": Wording("{pieces} was turned over, to a strength of {strength}."),
    "disrupted": Wording("{pieces} was disrupted.", "loss"),
    "still-disrupted": Wording("{pieces} was already disrupted, and is no worse off.", "loss"),
    "rallied": Wording("{pieces} is no longer disrupted."),
    "eliminated": _eliminated,
    "alone": Wording("{pieces}: {why} with no infantry or tank, so rule 8.41 applies."),
    "unharmed": Wording("{pieces} came to no harm."),
    "consolidated": Wording("{pieces} merged into {kept}. Steps still missing: {lost}.", "reinforcement"),
    "coordination": Wording("{formation} moves under Tactical Coordination."),
    "impulse": Wording("Tactical Impulse check ({cause}), rolled {roll} for a total of {total}: {meaning}.", "roll"),
    "no-check": Wording("No Tactical Impulse check: {why}."),
    "assault": _assault,
    "assault-over": Wording("The assault is over.", quiet=True),
    "tank-called": Wording("The Japanese tank is {tank}, {how}.", "attack"),
    "tank-withdrawn": Wording("{pieces} withdrew, keeping its losses.", quiet=True),
    "no-tank": Wording("Both Japanese tanks are gone, so the infantry goes alone."),
    "general-assault": Wording(
        "The Japanese chose a General Assault.", "attack", "The Japanese chose a General Assault"
    ),
    "no-second-assault": Wording("This turn of General Assault has had its one Coordinated Assault."),
}
