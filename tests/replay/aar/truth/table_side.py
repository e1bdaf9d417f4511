"""What must be in a table-side game's log for each kind of item to be true.

A figure in a cited entry may always be stated. A check returns those that it has worked out besides.
"""

import re
from collections import Counter
from itertools import product

from tests.replay.aar.truth.record import figures_in, kind, names, values

KILLED = "sank|wrecked|finished off|destroyed|wiped out|eliminated"
POINTS = "Political points"
SIDES = {"NK": "North Korea", "UN": "the UN"}


def _stated(pattern, text):
    return [int(figure) for found in re.finditer(pattern, text) for figure in found.groups()]


def roll(log, item, text):
    [data] = [one["data"] for one in log.cited(item, "rolled")]
    assert (data["seat"], sum(data["faces"]), data["purpose"] in text) == (item.seat, item.amount, True), "the roll"


def declaration(log, item, text):
    [answer] = [one["data"]["declaration"]["answer"] for one in log.cited(item, "declared")]
    assert (answer["seat"], answer["values"]["text"] in text) == (item.seat, True), "what was declared"


def pieces(log, item, text):
    ends = {}
    for data in (one["data"] for one in log.cited(item)):
        if item.kind == "entry":
            ends |= {name: token["at"] for name, token in data["pieces"].items()}
        else:
            ends |= (
                dict.fromkeys(data["pieces"], data["path"][-1]) if "path" in data else {data["piece"]: data["origin"]}
            )
    assert ends == dict(zip(item.pieces, item.areas, strict=True)), "which piece went where"
    assert all(name in text for name in ends), "a piece is not named"


def counters(log, item, text):
    """Where the turn's last deed of this sort left each counter."""
    ends = {}
    for step in (one["data"]["step"] for one in log.cited(item, "handled")):
        for deed in (deed for deed in step["deeds"] if deed["verb"] == item.how):
            for piece, name in zip(deed["pieces"], deed["names"], strict=True):
                spot = step["change"].get("spots", {}).get(piece) or deed["origin"]
                ends[piece] = (deed.get("owner") or step["player"], name, spot.get("at", ""))
    for piece, area in zip(item.pieces, item.areas, strict=True):
        seat, name, place = ends[piece]
        assert (seat, place, name in text, place in text) == (item.seat, area, True, True), "which counter went where"
    return {len(ends)}


def _odds(log, item, roll, good):
    """The item's odds are those of the cited ``roll``. ``good`` says of a total whether it would have done as well."""
    faces, sides = roll["data"]["faces"], roll["data"].get("sides", 6)
    throws = [sum(throw) for throw in product(range(1, sides + 1), repeat=len(faces))]
    assert roll["position"] in item.positions, "the roll is not cited"
    assert item.chance == (sum(map(good, throws)), len(throws)), "the odds"
    return {*item.chance}


def correction(log, item, text):
    assert log.cited(item, "fact-corrected", "reconsidered"), "no correction"
    books = {
        (one["data"]["posting"]["book"], one["data"]["posting"]["seat"]) for one in log.cited(item, "posted", "struck")
    }
    return {abs(log.total(*book, item.position) - log.total(*book, item.positions[0])) for book in books}


def _rests_on(*types):
    def check(log, item, text):
        assert log.cited(item, *(types or [item.kind])), "no such event"

    return check


# The Korean War


def cities(log, item, text):
    changes = log.cited(item, "control-changed")
    assert [(one["data"]["side"], one["data"]["area"]) for one in changes] == [(item.seat, a) for a in item.areas]
    retaken = item.words.partition("retook ")[2].partition(", and took")[0]
    for area in item.areas:
        assert names(text, area), "a city is not named"
        assert names(retaken, area) == (item.seat in log.holders(area, item.positions[0] - 1)), "taken, or retaken"


def points(log, item, text):
    north, south = (log.total(POINTS, seat, item.position) for seat in SIDES)
    if count := _stated(r"(-?\d+) to (-?\d+)", text):
        assert count == sorted([north, south], reverse=True), "the count"
        assert f"{SIDES['NK' if north > south else 'UN'][1:]} now led" in text, "who led"
    sums = Counter()
    for line in (one["data"]["posting"] for one in log.cited(item, "posted")):
        sums[line["seat"], line["rule"]] += line["amount"]
    assert sorted(_stated(r"(?:scored|lost|,|and) (\d+) for", text)) == sorted(abs(by) for by in sums.values() if by)
    return {*map(abs, sums.values())}


def tally(log, item, text):
    assert f"{log.total('Intervention tally', '', item.position):+}" in text, "the tally"
    return {abs(item.amount)}


def check(log, item, text):
    [rolled] = map(values, log.cited(item, "check"))
    assert _stated(r"was (\d+), modified to (-?\d+)", text) == [rolled["die"], rolled["roll"]], "the roll"
    results = [rolled["result"], *(values(one)["order"].split()[-1] for one in log.cited(item, "declared"))]
    assert ("stayed out" in text) == ("none" in results), "what came of it"


def china_came(log, item, text):
    """With no owner's table, a higher die is a better one."""
    _rests_on()(log, item, text)
    checks = log.cited(item, "check")
    assert bool(item.chance) == bool(checks), "whether a roll brought China in"
    if not checks:
        return set()
    roll, die = log.before(checks[0]["position"], "rolled")[-1], values(checks[0])["die"]
    assert item.thrown == die, "the roll"
    return _odds(log, item, roll, lambda total: total >= die)


def early_lead(log, item, text):
    totals = [log.total(POINTS, item.seat, at) for at in item.positions]
    assert _stated(r"had (\d+) of its (\d+)", text) == totals, "the points"


def decided(log, item, text):
    """Without the lines that were written between each correction and the end of its step."""
    without = {seat: log.total(POINTS, seat) for seat in SIDES}
    for one, seat in product(log.of("fact-corrected", "reconsidered"), SIDES):
        end = next(due["position"] for due in log.of("due") if due["position"] > one["position"])
        without[seat] -= log.total(POINTS, seat, end) - log.total(POINTS, seat, one["position"])
    other = max(without, key=without.get) if len(set(without.values())) > 1 else None
    assert item.seat == other != log.of("ended")[-1]["data"]["winner"], "who would have won"
    assert _stated(r"by (\d+) to (\d+)", text) == sorted(without.values(), reverse=True) * bool(other), "by how much"
    return {*without.values(), *(abs(log.total(POINTS, seat) - without[seat]) for seat in SIDES)}


# OCS Korea


def _throws(log, item, least):
    """How many of the 36 throws would have made so much."""
    for rolled in map(values, log.cited(item, "intervention")):
        ways = sum(a + b + rolled["modifier"] >= least for a, b in product(range(1, 7), repeat=2))
        assert (rolled["total"] >= least, item.chance) == (True, (ways, 36)), "the odds"
    return {36, *(item.chance or ())}


def silence(log, item, text):
    totals = [values(one)["total"] for one in log.cited(item, "intervention")]
    assert (max(totals) < 10, _stated(r"(\d+)", text.partition("made")[2])) == (True, [*totals, 10]), "the rolls"
    return {10}


def warning(log, item, text):
    warnings = [one for one in log.before(item.position + 1, "protected") if values(one)["limited"]]
    sources = warnings[-1]["data"]["sources"]
    assert (warnings[-1]["position"], len(warnings), sources) == (item.position, item.amount, list(item.areas))
    return {len(warnings), len(sources), 3 * len(sources)} | _throws(log, item, 10)


def cancellation(log, item, text):
    [rolled] = map(values, log.cited(item, "cancellation"))
    assert ("and cancelled" in text) == (rolled["die"] <= rolled["near"]), "whether it cancelled"


def intervention(log, item, text):
    [entry] = log.cited(item, "intervened")
    assert ("massive" in item.words) == ("Massive" in entry["data"]["kind"]), "which surprise"
    return _throws(log, item, 12 if "massive" in item.words else 11)


def deployment(log, item, text):
    armies = Counter()
    for sent in map(values, log.cited(item, "deployment")):
        armies[sent["area"], "HQ"] += sum(piece.startswith("HQ") for piece in sent["pieces"])
        armies[sent["area"]] += len(sent["pieces"])
    return {*armies.values()}


# Pacific Storm


def _decided_by(log, item):
    """The odds of a sinking or a capture, from the last die that was ruled on before it."""
    sinkings = [
        one for one in log.cited(item, "units-lost") if "went down" in item.headline and "-CV" in str(one["data"])
    ]
    end = (sinkings or log.cited(item, "capture") or [{"position": 0}])[0]["position"]
    rolls = [one for one in log.cited(item, "shot", "strike", "landing", "korea") if one["position"] < end]
    if item.chosen:
        ordered = log.before(end, "ordered")[-1]["position"]
        assert not [one for one in rolls if one["position"] > ordered], "a die came into it"
    if not item.chance:
        return set()
    ordered = log.before(end, "ordered")[-1]["position"]
    ruled = (
        [one for one in rolls if one["position"] > ordered]
        or [one for one in rolls if values(one)["result"] == "hit" and item.areas[0] in values(one)["areas"]]
    )[-1]
    die, shifts = values(ruled)["die"], ruled["ruling"].get("modifiers", ())
    roll = [one for one in log.before(ruled["position"], "rolled") if one["data"]["faces"] == [die]][-1]
    assert item.thrown in (None, die), "the roll"
    wolf, strength = sum(one["by"] for one in shifts if one["rule"] == "op-24"), values(ruled).get("strength")
    good = {
        "landing": lambda face: face != 6,
        "strike": lambda face: face >= 3,
        "korea": lambda face: face >= die,
        "shot": lambda face: face <= die if item.thrown else face + wolf <= strength,
    }
    missed = values(ruled)["result"] == "miss"
    return _odds(log, item, roll, good["korea" if missed else kind(ruled)])


def op(log, item, text):
    lost = [one["data"] for one in log.cited(item, "units-lost") if one["data"]["fate"] == "eliminated"]
    assert [unit for one in lost for unit in one["origins"]] == list(item.pieces), "what was lost"
    assert bool(re.search(rf" ({KILLED}|w(as|ere) lost)\b", item.words)) == bool(lost), "whether anything was lost"
    assert all(unit.partition("-")[2] in text for unit in item.pieces if "-CV" in unit), "a carrier is not named"
    hits = [one for one in log.cited(item, "shot") if values(one)["result"] == "hit"]
    assert len(re.findall(rf"(?<!was)(?<!were) ({KILLED}|damaged) ", item.words)) <= len(hits), "more kills than hits"
    assert not re.search("missed|went wide|had no effect|othing came", text) or not hits, "a shot hit"
    assert [one["data"]["area"] for one in log.cited(item, "capture")] == list(item.areas), "what was taken"
    assert [one["data"]["seat"] for one in log.cited(item, "op-begun")] == [item.seat] * bool(item.seat), "whose Op"
    total = log.total("vp", "PRC", item.position)
    assert _stated(r"total (?:went to |now stood at )?(-?\d+)", text) in ([], [total]), "the total"
    worth = total - log.total("vp", "PRC", item.positions[0] - 1)
    assert _stated(r"([+-]\d+)", item.effect) in ([], [worth]), "what it was worth"
    moved = sum(len(one["data"].get("origins", ())) for one in log.cited(item))
    return {
        *_decided_by(log, item),
        abs(total),
        abs(worth),
        10,
        len(log.cited(item, "shot")),
        *range(moved + len(log.cited(item, "steps-changed")) + 1),
    }


def total(log, item, text):
    assert sum(_stated(r"\(([+-]\d+)\)", text)) == item.amount == log.total("vp", "PRC"), "the total"
    return {abs(item.amount)}


# Red Beach One


def _cost(log, item, text):
    steps = Counter(values(one)["pieces"][0] for one in log.cited(item, "step-lost"))
    assert all(f"{name} lost " in text for name in steps), "a loss is not told"
    assert [values(one)["unit"] for one in log.cited(item, "eliminated")] == list(item.pieces), "what was eliminated"
    assert ("eliminated" in text) == bool(item.pieces), "whether anything was eliminated"
    level = log.total("resistance", "", item.position)
    assert _stated(r"[Rr]esistance went to (\d+)", text) in ([], [level]), "the resistance"
    for landed in map(values, log.cited(item, "landed")):
        beach = {"red-1": "Red One", "red-2": "Red Two", "red-3": "Red Three"}.get(landed["origin"][:5], "Green Beach")
        assert re.search(rf"{re.escape(landed['pieces'][0])}[^.]* came ashore on {beach}", text), "who landed where"
    sunk = sum(values(one)["lost"] for one in log.cited(item, "amtracs"))
    return {level, sunk, len(log.cited(item, "coastal")), *steps.values()}


def assault(log, item, text):
    checks = [(values(one)["result"], values(one)["roll"]) for one in log.cited(item, "impulse")[:1] if item.effect]
    assert checks == [("assault", roll) for roll in _stated(r"roll of (\d+)", item.effect)], "what brought it on"
    return _cost(log, item, text)


def fort(log, item, text):
    [attack], fell = map(values, log.cited(item, "attack")), log.cited(item, "fort-destroyed")
    assert f"he fort in {attack['to']}" in text, "which fort"
    assert bool(re.search(r"(destroyed|knocked out) the fort|fort in \d+ fell", text)) == bool(fell), (
        "what became of it"
    )
    figures = set()
    if item.chance:  # No example or bot has an owner's table, so the roll counts by its height.
        volley = next(one for one in log.cited(item, "fire") if (values(one)["side"] == "US") == bool(fell))
        assert item.thrown == values(volley)["roll"], "the roll"
        figures = _odds(log, item, log.before(volley["position"], "rolled")[-1], lambda total: total >= item.thrown)
    drop = log.total("resistance", "", item.positions[0] - 1) - log.total("resistance", "", item.position)
    assert _stated(r"lowered resistance by (\d+)", item.effect) in ([], [drop]), "what it did to resistance"
    return (
        _cost(log, item, text)
        | figures
        | {drop}
        | {len([one for one in log.ruled("fort-destroyed") if one["position"] <= item.position])}
    )


def verdict(log, item, text):
    if log.game == "red-beach-one":
        assert item.amount == len(log.ruled("fort-destroyed")), "the forts"
        assert str(log.total("resistance", "")) in text, "the resistance"
        return {item.amount, len(log.ruled("eliminated")), log.total("resistance", "")}
    if log.game == "ocs-korea":
        assert item.amount == sum(values(one)["limited"] for one in log.of("protected")), "the warnings"
        assert ("struck" in text) == bool(log.of("intervened")), "whether China struck"
        return {item.amount, len(log.of("table-read", "table-rolled"))}
    if log.game == "pacific-storm":
        return _rests_on("ended")(log, item, text)
    totals = [log.total(POINTS, seat) for seat in SIDES]
    for ending in map(values, log.cited(item, "victory")):
        assert ("ended level" in text) == (ending["nk_cities"] == ending["un_cities"]), "what settled it"
    assert _stated(r"settled it: (-?\d+) to (-?\d+)", text) in ([], sorted(totals, reverse=True)), "the points"
    return {*map(abs, totals)}


def result(log, item, text):
    assert item.seat in (None, *(one["data"]["winner"] for one in log.of("ended")[-1:])), "who won"
    reasons = " ".join(one["data"]["kind"] for one in log.of("ended")[-1:])
    return {*figures_in(reasons), *(abs(log.total(POINTS, seat)) for seat in SIDES)}


def standing(log, item, text):
    totals = {seat: log.total(POINTS, seat, item.position) for seat in SIDES}
    assert item.amount == max(totals.values()) - min(totals.values()), "the lead"
    assert not item.amount or item.seat == max(totals, key=totals.get), "who led"
    return {item.amount, *map(abs, totals.values())}


_FINDINGS = "invasion crossing isolated in-range depot depot-forbidden resumed last-turn hoeryong"
CHECKS = {
    **{
        one.__name__: one
        for one in (roll, declaration, counters, correction, cities, points, tally, check, decided, silence)
    },
    **{
        one.__name__: one
        for one in (warning, cancellation, intervention, deployment, op, fort, assault, verdict, result, standing)
    },
    **dict.fromkeys(("entry", "march", "exit"), pieces),
    **dict.fromkeys(("wave", "lull"), _cost),
    **dict.fromkeys(_FINDINGS.split(), _rests_on()),
    **dict.fromkeys(("limited-intervention", "full-intervention"), china_came),
    "early-lead": early_lead,
    "sum": total,
    "secret": _rests_on("table-rolled"),
    "declared": _rests_on("ended"),
}


def changes(log):
    """The position of each change of a place or a unit, and of each free roll and declaration.

    A nation's soil changes hands with the nation, which is told instead.
    """
    for at, one in log.live.items():
        data = one["data"]
        if (
            one["type"] in ("units-lost", "steps-changed", "nation-changed", "intervened", "fact-corrected")
            or kind(one) in ("eliminated", "returned", "step-lost", "fort-destroyed", "landed", "capture")
            or (one["type"] == "control-changed" and log.game != "pacific-storm")
            or (one["type"] == "removed" and not kind(one))
            or (one["type"] == "rolled" and data["rule"] == "table")
            or (one["type"] == "declared" and data["declaration"]["topic"] == "free")
        ):
            yield at, None
