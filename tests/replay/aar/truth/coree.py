"""What must be in a Corée log for each kind of item to be true. A check returns the figures that may be stated."""

from tests.replay.aar.truth.record import figures_in, names, values

WINS = ("RE", "DE")
ENEMY = {"NO": "SU", "SU": "NO"}
MOVES = ("moved", "retreated", "displaced", "advanced", "landed", "dropped")


def seat_of(unit):
    return "NO" if unit[:2] in ("NK", "CH") else "SU"


def combat(log, fought):
    """A combat's attack and result as one, with the faces that would have won it."""
    attack = log.before(fought["position"], "attacked")[-1]["data"]
    column = values(fought).get("column")
    faces = 6 if fought["data"]["overrun"] else sum(row[column] in WINS for row in log.data["crt"])
    return attack | fought["data"] | {"won": fought["data"]["result"] in WINS, "faces": faces, **values(fought)}


def _figures(fights):
    return {6, len(fights), *(one.get(name) for one in fights for name in ("faces", "die", "attack", "defence"))}


def capture(log, item, text):
    [area], at = item.areas, item.position
    taken = log.live[at]["data"]
    assert (taken["seat"], area in taken["zones"]) == (item.seat, True), "no such capture"
    assert item.again == (item.seat in log.holders(area, at - 1)), "taken, or retaken"
    fights = [combat(log, one) for one in log.cited(item, "fought")]
    way, last = log.before(at, *MOVES)[-1], [combat(log, one) for one in log.before(at, "fought")[-1:]]
    if way["type"] == "advanced":
        countered = last[0]["seat"] != item.seat
        assert item.how == ("counter-attack" if countered else "overrun" if last[0]["overrun"] else "attack"), "how"
        assert fights[-1] == last[0], "the deciding combat"
        assert set(item.pieces) <= set(last[0]["defenders" if countered else "attackers"]), "who took it"
    else:
        hows = {"landed": ["landing"], "dropped": ["drop"], "retreated": ["retreat", "vacated"]}
        assert item.how in hows.get(way["type"], ["march", "retreat", "vacated"]), "how"
    if item.how in ("attack", "overrun", "vacated"):
        assert all((one["seat"], one["target"]) == (item.seat, area) for one in fights), "whose attacks"
        assert (fights[-1]["won"], item.amount) == (True, len(fights)), "which attack won"
        assert item.chance[0] * 6 == fights[-1]["faces"] * item.chance[1], "the odds"
    assert "counter-attack" not in text or item.how == "counter-attack", "no counter-attack"
    return _figures(fights) | {6 - one["faces"] for one in fights}


def attack(log, item, text):
    [area], fights = item.areas, [combat(log, one) for one in log.cited(item, "fought")]
    assert len(fights) == item.amount, "how many attacks"
    assert all((one["seat"], one["target"]) == (item.seat, area) for one in fights), "whose attacks"
    assert log.holder(area, item.position) != item.seat or fights[-1]["defenders"], "an attack on its own ground"
    after = [one for one in log.of("attacked", "phase-ended") if one["position"] > item.position]
    assert item.how == (("beaten" if fights[-1]["won"] else "held") if after else "pending"), "the outcome"
    until = after[0]["position"] if after else item.position
    assert log.holder(area, until) == log.holder(area, item.position), "it did take the place"
    return _figures(fights)


def battle(log, item, text):
    [fight] = [combat(log, one) for one in log.cited(item, "fought")]
    stated = item.clash
    assert (item.seat, stated.target, stated.result) == (fight["seat"], fight["target"], fight["result"]), "the combat"
    attached = range(max(len(fight["attackers"]), len(fight["defenders"])))
    shifts = [abs(one["by"]) for one in log.cited(item, "fought")[0]["ruling"].get("modifiers", ())]
    return _figures([fight]) | {fight.get("column"), fight.get("base"), *shifts, *attached}


def _fallen(log, unit, position):
    return [one for one in log.before(position, "eliminated", "reorganised") if _casualty(one) == unit]


def _casualty(entry):
    return entry["data"].get("disbanded") or entry["data"]["unit"]


def loss(log, item, text):
    [unit], [entry] = item.pieces, log.cited(item, "eliminated", "reorganised")
    assert (_casualty(entry), seat_of(unit)) == (unit, item.seat), "no such loss"
    assert (item.how == "disbanded") == (entry["type"] == "reorganised"), "lost, or disbanded"


def arrival(log, item, text):
    [unit], [entry] = item.pieces, log.cited(item, "arrived", "embarked")
    assert unit in entry["data"].get("origins", [entry["data"].get("unit")]), "no such arrival"
    assert seat_of(unit) == item.seat, "whose unit"
    assert item.how == "rebuilt" or not _fallen(log, unit, item.position), "it had been lost before"


def pocket(log, item, text):
    """Tracing supply takes the rules, so only the units and their number are checked."""
    assert ({seat_of(unit) for unit in item.pieces}, len(item.pieces)) == ({item.seat}, item.amount), "whose units"
    return {item.amount}


def ground(log, item, text):
    first, last = item.positions
    assert log.held(last)[item.seat] - log.held(first)[item.seat] == item.amount, "the ground gained"
    return {abs(item.amount)}


def peak(log, item, text):
    assert log.held(item.position)[item.seat] == item.amount, "the ground held"
    assert item.amount >= max(log.held(one["position"])[item.seat] for one in log.of("turn-ended")), "not the height"
    return {item.amount}


def dice(log, item, text):
    fights = [combat(log, one) for one in log.cited(item, "fought")]
    won, due = sum(one["won"] for one in fights), sum(one["faces"] for one in fights) / 6
    assert ({one["seat"] for one in fights}, won) == ({item.seat}, item.amount), "the wins"
    assert item.how == ("kind" if won > due else "cruel"), "whose luck"
    return {won, len(fights), *(near for near in (int(due), int(due) + 1) if abs(near - due) < 0.51)}


def score(log, position):
    points = dict.fromkeys(ENEMY, 0) | log.of("set-up")[0]["data"]["vp"]
    for one in log.before(position + 1, "scored"):
        points[one["data"]["seat"]] += one["data"]["points"]
    return points


def standing(log, item, text):
    points = score(log, item.position)
    assert item.amount == (points[item.seat] - points[ENEMY[item.seat]] if item.seat else points["NO"] - points["SU"])
    return {item.amount, *points.values()}


def _shares(entries):
    return [share for one in entries for share in one["ruling"].get("modifiers", ())]


def tenure(log, item, text):
    area, (first, *_, last) = item.areas[0], item.positions
    assert log.holder(area, first) == item.seat, "whose place"
    assert len(log.holders(area, last - 1)) == len(log.holders(area, first)), "it changed hands meanwhile"
    assert (log.holder(area, last) != item.seat) == (item.how == "lost"), "kept, or lost"
    shares = _shares(one for one in log.of("scored") if first < one["position"] <= last)
    assert item.amount == sum(share["by"] for share in shares if area in share.get("areas", ())), "its points"
    return {item.amount}


def why(log, item, text):
    scorings = log.cited(item, "scored")
    own = [one for one in scorings if one["data"]["seat"] == item.seat]
    if not scorings:
        [ending] = log.cited(item, "game-ended")
        assert ending["data"]["winner"] == item.seat, "who won"
        return set(range(2, 13))
    assert item.amount == sum(one["data"]["points"] for one in own), "the points"
    if "banked" in text:
        assert scorings == log.before(item.position + 1, "scored"), "before the enemy scored"
    shares = _shares(own)
    reasons = {share["reason"] for share in shares}
    held = [sum(share["by"] for share in shares if share["reason"] == one) for one in reasons if names(text, one)]
    return {item.amount, *held, item.amount - sum(held), *figures_in(" ".join(reasons))}


def event(log, item, text):
    [came] = log.cited(item, "event-came")
    assert log.data["events"][str(came["data"]["event"])]["name"] in text, "which event"
    for fought in log.cited(item, "fought"):
        fight, shift = combat(log, fought), sum(one["by"] for one in _shares([fought]) if one["reason"] == "event")
        assert (log.data["crt"][fight["die"] - 1][fight["column"] - shift] in WINS) != fight["won"], (
            "it changed nothing"
        )


def china(log, item, text):
    entered = "entered" in item.words
    assert bool(log.cited(item, "china-entered")) == entered, "whether China entered"
    for one in log.cited(item, "china-deliberated")[-1:]:
        assert one["data"]["ready"] == ("held back" not in item.words), "whether China was ready"
    return {6, len(log.cited(item, "china-deliberated")), *(item.chance or ())}


def _rests_on(*types):
    def check(log, item, text):
        [entry] = log.cited(item, *types)
        assert all(unit in str(entry["data"]) for unit in item.pieces), "which unit"
        return {len(entry["data"].get("units", ()))}

    return check


def result(log, item, text):
    assert item.seat in (None, *(one["data"]["winner"] for one in log.of("game-ended"))), "who won"
    return {*score(log, item.position).values()}


def tally(log, item, text):
    fights = [fight for one in log.of("fought") if (fight := combat(log, one))["seat"] == item.seat]
    assert item.amount == sum(one["won"] for one in fights), "the wins"
    return {item.amount, len(fights)}


def aim(log, item, text):
    assert all(names(text, places(log)[zone]) for zone in item.areas), "which objectives"


CHECKS = {
    **{one.__name__: one for one in (capture, attack, battle, loss, arrival, pocket, ground, peak, dice, standing)},
    **{one.__name__: one for one in (tenure, why, event, china, result, tally, aim)},
    "americans": _rests_on("arrived"),
    "winter": _rests_on("season-set"),
    "initiative": _rests_on("initiative-set"),
    "chromite": _rests_on("chromite-chosen"),
    "parallel": _rests_on("north-entered"),
    "drop": _rests_on("dropped"),
    "landing": _rests_on("landed"),
}


def places(log):
    return {zone: one["name"] for zone, one in log.data["zones"].items()}


def places_named(log, text):
    return {name for name in places(log).values() if names(text, name)}


def places_cited(log, items, entries):
    """Where the cited events took place or scored. A side's holdings at the close may be named too."""
    zones = {area for item in items for area in item.areas}
    for entry in entries:
        zones |= {entry["data"].get(field) for field in ("zone", "origin", "target")}
        if entry["type"] == "scored":
            zones |= {area for share in _shares([entry]) for area in share.get("areas", ())}
    for item in items:
        if item.kind == "tally" or (item.kind == "why" and log.cited(item, "game-ended")):
            zones |= {zone for zone in places(log) if log.holder(zone, item.position) == item.seat}
    return {name for zone, name in places(log).items() if zone in zones}


def changes(log):
    """Each change of a place or a unit, with its position. A garrison is no unit."""
    for one in log.of("captured"):
        yield from ((one["position"], zone) for zone in one["data"]["zones"])
    for one in log.of("eliminated", "reorganised", "arrived"):
        if "Intr" not in (unit := _casualty(one)):
            yield one["position"], unit
