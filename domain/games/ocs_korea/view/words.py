"""Rulings and declarations in words, and laid out for a reader."""

from dataclasses import replace

from domain.games.ocs_korea.arithmetic import MASSIVE, NO_EFFECT, chances
from domain.games.ocs_korea.calendar import Day
from domain.games.ocs_korea.catalogue import CANCELLING, NEAR, ROLL, TABLE
from domain.games.ocs_korea.state import HOERYONG_TOPIC, NEAR_TOPIC, STRENGTH_TOPIC, TRACE_TOPIC
from domain.games.ocs_korea.terms import ARMIES, FORCE, HOERYONG_TOWN, IN_BOX, MAIN_BODY
from domain.games.ocs_korea.view.board import CODES, INTERVENTION_TABLE, MODIFIER_COLUMNS, SIDES
from domain.prose import listed
from domain.rulings import Ruling
from domain.tableside import Declaration, Wording
from domain.tableside.view.words import Wordings, as_typed
from domain.view.captions import Arrow, Caption
from domain.view.workings import Cell, Figure, Working

_MISPLACED = "The deployment was not allowed: move those units back, or rewind."


def roll_anchor(turn: str) -> str:
    return f"roll-{Day.of_turn(turn).iso}"


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def _intervention(ruling: Ruling) -> Caption:
    v = ruling.values
    text = f"Intervention roll: {v['dice']} at {v['modifier']:+} makes {v['total']}. {v['result']}."
    quiet_turn = "China came within a point of acting" if v["total"] == 9 else "China stayed its hand"
    headline = quiet_turn if v["result"] == NO_EFFECT else ""
    return Caption(text, "combat", areas=[IN_BOX], headline=headline, anchor=roll_anchor(v["turn"]))


def _protection(ruling: Ruling) -> Caption:
    sources, hqs = ruling.values["sources"], ruling.values["hqs"]
    if not ruling.values["limited"]:
        return Caption("The Communist protects no supply source.", "admin", quiet=True)
    first = ruling.values["first"]
    in_force = " Rule 2.7c is in force." if first else ""
    if not sources:
        return Caption(f"Limited intervention, with no supply source protected.{in_force}", "admin")
    each = "each of " if len(sources) > 1 else ""
    text = f"Limited intervention. An Army HQ and three divisions go to {each}{listed(sources)}.{in_force}"
    news = "The first Chinese troops appeared, to guard" if first else "Chinese troops came to guard"
    return Caption(text, "reinforcement", hqs, sources, headline=f"{news} {listed(sources)}")


def _cancellation(ruling: Ruling) -> Caption:
    v = ruling.values
    if not v["limited"]:
        return Caption(f"The die shows {v['die']}, but there is no Limited to cancel.", "admin", quiet=True)
    text = f"The cancelling die shows {v['die']} against a count of {v['near']}: "
    if v["cancelled"]:
        return Caption(
            text + "the +1 is cancelled.", "combat", headline="UN pressure on the border made China hesitate"
        )
    return Caption(text + "the +1 stands.", "combat", headline="China drew closer to open war")


def _full(ruling: Ruling) -> Caption:
    kind = ruling.values["result"]
    text = f"The Communist chooses {kind}. Rules 2.5, 2.6 and 2.7c and the change in UN shipping are in force."
    news = f"China entered the war in full, with {'massive surprise' if kind == MASSIVE else 'surprise'}"
    return Caption(text, "reinforcement", areas=[IN_BOX], headline=news)


def _infiltration(ruling: Ruling) -> Caption:
    dice, distance = ruling.values["dice"], ruling.values["distance"]
    text = f"Infiltration roll: {dice} at {distance - dice:+} gives the whole force {_hexes(distance)}."
    return Caption(text, "combat", headline=f"Its armies could infiltrate as far as {_hexes(distance)}")


def _deployment(ruling: Ruling) -> Caption:
    pieces, area = ruling.values["pieces"], ruling.values["area"]
    parts = [f"the army of {hq}" for hq in ARMIES if hq in pieces] + ["the main body"] * (MAIN_BODY in pieces)
    text = f"Deployed to {area}, tracing {_hexes(ruling.values['hexes'])}: {listed(parts or pieces)}."
    return Caption(text, "reinforcement", pieces, [IN_BOX, area], [Arrow("move", [IN_BOX, area])])


def _corrected_trace(ruling: Ruling) -> Caption:
    v = ruling.values
    if not v["too_far"]:
        return Caption(f"A trace of {_hexes(v['hexes'])} is within the infiltration distance.", "admin")
    text = f"A trace of {_hexes(v['hexes'])} is longer than the infiltration distance, {v['distance']}. {_MISPLACED}"
    return Caption(text, "verdict")


def _strength(ruling: Ruling) -> Caption:
    v = ruling.values
    weakened = f", and {v['strength']} at {v['factor']} for terrain, DG or OOS" if v["factor"] else ""
    text = f"A unit of strength {v['printed']} with {v['left']} of {v['steps']} steps counts {v['whole']}{weakened}."
    return Caption(text, "admin")


def _hoeryong(ruling: Ruling) -> Caption:
    held = ruling.values["held"]
    text = "The UN holds Hoeryong, which cannot now be protected." if held else "The UN does not hold Hoeryong."
    news = "UN troops reached the Tumen at Hoeryong" if held else "The UN was out of Hoeryong"
    return Caption(text, "control", areas=[HOERYONG_TOWN], headline=news)


def _victory(ruling: Ruling) -> Caption:
    winner = next((side.name for side in SIDES if side.seat == ruling.values["winner"]), None)
    news = f"{winner} won a {ruling.values['result']}" if winner else "The players agreed that the game was drawn"
    return Caption(f"{news}.", "score", headline=news)


def _set_up(ruling: Ruling) -> Caption:
    return Caption("The whole Intervention Force waits in its box.", "reinforcement", FORCE, [IN_BOX])


WORDINGS: Wordings = {
    "set-up": _set_up,
    "intervention": _intervention,
    "protection": _protection,
    "pinning": Wording("Pinned until full intervention: {hqs}.", quiet=True),
    "cancellation": _cancellation,
    "full intervention": _full,
    "infiltration": _infiltration,
    "deployment": _deployment,
    "strength": _strength,
    "hoeryong": _hoeryong,
    "victory": _victory,
    "secret roll": Wording("The Communist has rolled in secret for {roll}.", "roll"),
    "corrected trace": _corrected_trace,
    "secret trace": Wording("The corrected trace is compared with the secret distance."),
    "blocked trace": Wording(f"The trace entered a hex with an attack-capable UN unit. {_MISPLACED}", "verdict"),
    "roll overtaken": Wording(
        "The roll of {turn} gave {was}. On the corrected count it would make {total}: {result}.", "verdict"
    ),
    "denial": Wording("{seat} denies '{claim}', so the game goes on."),
    "overtaken": Wording(
        "{source} was protected on {turn}, when the UN is now said to have held it. That stands unless rewound.",
        "verdict",
    ),
}


def declared(made: Declaration, common: Caption) -> Caption:
    if made.topic in (HOERYONG_TOPIC, STRENGTH_TOPIC, TRACE_TOPIC):
        return replace(common, quiet=True)  # The finding that follows says it in words.
    return common


def said(made: Declaration) -> str:
    if made.topic != NEAR_TOPIC:
        return as_typed(made)
    count = made.answer.number("count")
    hqs = "1 Chinese HQ is" if count == 1 else f"{count} Chinese HQs are"
    return f"{hqs} within ten hexes of its attack-capable units."


def working(ruling: Ruling) -> Working | None:
    v = ruling.values
    match ruling.kind:
        case "intervention":
            column = f"{min(v['modifier'], MODIFIER_COLUMNS[-1]):+}"
            return Working(
                [Figure("Two dice", str(v["dice"]), ROLL)],
                [Figure("Total", str(v["total"])), Figure("Result", v["result"], TABLE)],
                Cell(INTERVENTION_TABLE, str(v["dice"]), column, "+0"),
                {CODES[result]: ways for result, ways in chances(v["modifier"]).items()},
                36,
            )
        case "cancellation":
            verdict = "cancelled" if v["cancelled"] else "stands" if v["limited"] else "there was none"
            opening = [Figure("HQs within ten hexes", str(v["near"]), NEAR), Figure("Die", str(v["die"]), CANCELLING)]
            return Working(opening, [Figure("The Limited's +1", verdict, CANCELLING)])
        case "infiltration":
            return Working([Figure("Dice", str(v["dice"]))], [Figure("Distance", _hexes(v["distance"]), ruling.rule)])
    return None
