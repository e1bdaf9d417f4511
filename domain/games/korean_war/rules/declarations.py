"""What the seats declare when a phase or a turn ends, and the checks on it."""

from domain.errors import Refusal
from domain.games.korean_war import likely
from domain.games.korean_war.rules import ledgers
from domain.games.korean_war.rules.war import BOTH, CROSSING, INVASION, NEITHER, War, phase_of
from domain.games.korean_war.state import WarPlay, procedure
from domain.games.korean_war.terms import ENEMY, NAMES, NK, PARTS, UN, Terms
from domain.tableside import Answer, Declaration, Form, choice, number
from domain.waiting import Parameter

MOST_DIVISIONS, MOST_CITIES, MOST_WORTH = 60, 50, 500
REPORT = "report {news}"
ATTACKS = "attacks {attacked} of {total} marched {marched}"
DISTANT = "distant {distant} marched {marched}"
CITIES = "cities {held} worth {worth}"


def divisions(terms: Terms, name: str, label: str, usual: tuple[int, ...], least: int = 0) -> Parameter:
    parts = PARTS[terms.count_in]
    label += "" if parts == 1 else f", in {terms.count_in}"
    return number(name, label, least, MOST_DIVISIONS * parts, [one * parts for one in usual])


@procedure
def collect_reports(play: WarPlay, through: int) -> None:
    if owed := War.of(play).owed(through):
        topic, phase = owed
        play.then({"report": ask_report, "attacks": ask_attacks, "distant": ask_distant}[topic], phase)
        play.again()


def _was_answered(play: WarPlay, topic: str, phase: int) -> bool:
    """A correction can bring a question forward while it is already due."""
    return not play.call.held and phase in War.of(play).by_phase(topic)


@procedure
def ask_report(play: WarPlay, phase: int) -> None:
    if _was_answered(play, "report", phase):
        return
    news = choice("news", "What the UN did", (NEITHER, INVASION, CROSSING, BOTH), likely.news(War.of(play), phase))
    question = (
        f"{play.material.when(phase)}: did the UN make an amphibious invasion, or a crossing of the 38th parallel?"
    )
    form = Form(REPORT, "Report the UN's advance", [news], declares="report")
    answer = play.ask(UN, "C2", question, form, about={"phase": phase}, default=f"report {NEITHER}")
    announce_advance(play, answer.fact)


def announce_advance(play: WarPlay, fact: int | None) -> None:
    war = War.of(play)
    if war.invasion and war.invasion.fact == fact:
        play.rule("C2", INVASION, when=war.terms.when(war.invasion.phase).lower())
    if war.crossing and war.crossing.fact == fact:
        play.rule("V3c", CROSSING, when=war.terms.when(war.crossing.phase).lower())


@procedure
def ask_attacks(play: WarPlay, phase: int) -> None:
    if _was_answered(play, "attacks", phase):
        return
    terms = play.material
    parameters = [
        divisions(terms, "attacked", "NK DE that attacked", (3, 5, 6, 7, 8, 8, 9)),
        divisions(terms, "total", "NK DE on the map", (10, 11)),
        divisions(terms, "marched", "DE that did not attack, but spent all their MP closing", (0, 1, 2)),
    ]
    question = f"{terms.when(phase)}: how many of North Korea's divisional equivalents (DE) attacked?"
    form = Form(ATTACKS, "Count the attackers", parameters, declares="attacks")
    answer = play.ask(NK, "C2", question, form, about={"phase": phase})
    check_attacks(answer)
    judge_attacks(play, answer, phase)


def check_attacks(attacks: Answer) -> None:
    attacked, marched, total = (attacks.number(name) for name in ("attacked", "marched", "total"))
    if attacked + marched > total:
        reason = f"{attacked} that attacked and {marched} that marched are more than the {total} on the map."
        raise Refusal("C2", reason, "Count a unit that did both as an attacker.")


def judge_attacks(play: WarPlay, attacks: Answer, phase: int) -> None:
    """A share that costs a modifier is entered in the ledger, which says so."""
    war = War.of(play)
    rule, by = ledgers.share_modifier(war, attacks)
    if war.is_tallied(phase) and not by:
        play.rule(rule, "share", when=war.terms.when(phase), share=ledgers.share_in_words(war, attacks))


def compare_marchers(play: WarPlay, phase: int) -> None:
    """Both counts name the units that marched, and one left out of the share can cost North Korea a modifier."""
    war = War.of(play)
    attacks, distant = (war.by_phase(topic).get(phase) for topic in ("attacks", "distant"))
    if not attacks or not distant or not war.is_tallied(phase):
        return
    if distant.answer.number("marched") > attacks.answer.number("marched") and war.reading("exemption") == "all":
        play.rely_on(attacks.number, distant.number)
        play.rule("C5", "marchers", attacks=attacks.number, distant=distant.number)


@procedure
def ask_distant(play: WarPlay, phase: int) -> None:
    if _was_answered(play, "distant", phase):
        return
    terms = play.material
    parameters = [
        divisions(terms, "distant", "NK DE beyond primary attack range (4 MP) of every UN unit", (0, 1, 1, 2, 3)),
        divisions(terms, "marched", "Of those, DE that spent all their MP closing", (0, 0, 1)),
    ]
    question = f"{terms.when(phase)}: how many of North Korea's DE ended the phase out of primary attack range?"
    form = Form(DISTANT, "Count the units out of range", parameters, declares="distant")
    answer = play.ask(NK, "C2d", question, form, about={"phase": phase})
    check_distant(War.of(play), answer, phase)
    compare_marchers(play, phase)


def check_distant(war: War, answer: Answer, phase: int) -> None:
    distant, marched = answer.number("distant"), answer.number("marched")
    if marched > distant:
        hint = "Count only the marchers that ended out of range."
        raise Refusal("C5", f"{marched} that marched are more than the {distant} out of range.", hint)
    attacks = war.by_phase("attacks").get(phase)
    if attacks and distant > (total := attacks.answer.number("total")):
        reason = f"{distant} out of range are more than the {total} on the map (fact {attacks.number})."
        raise Refusal("C2d", reason, "Correct whichever is wrong.")


@procedure
def ask_cities(play: WarPlay, seat: str, turn: int) -> None:
    war = War.of(play)
    if not play.call.held and seat in war.cities(turn):
        return
    held = likely.cities(war, play.setup.data["areas"], seat)
    parameters = [
        number("held", "Enemy VP cities held", 0, MOST_CITIES, [held]),
        number("worth", "Their victory points in all", 0, MOST_WORTH, [held * 2, held * 3]),
    ]
    question = f"At the end of turn {turn}, how many of {NAMES[ENEMY[seat]]}'s VP cities does {NAMES[seat]} hold?"
    form = Form(CITIES, "Count the cities", parameters, declares="cities")
    check_cities(play.ask(seat, "V3a", question, form, about={"turn": turn}))


def check_cities(cities: Answer) -> None:
    held, worth = cities.number("held"), cities.number("worth")
    if worth < held or (worth and not held):
        hint = "Each is worth at least a point. With none, write 'cities 0 worth 0'."
        raise Refusal("V2", f"The cities cannot number {held} and be worth {worth}.", hint)


def review(play: WarPlay, new: Declaration) -> None:
    """Check a corrected report as it would have been checked when it was made."""
    war = War.of(play)
    match new.topic:
        case "report":
            announce_advance(play, new.number)
        case "attacks":
            check_attacks(new.answer)
            if distant := war.by_phase("distant").get(phase_of(new)):
                check_distant(war, distant.answer, phase_of(new))
            judge_attacks(play, new.answer, phase_of(new))
            compare_marchers(play, phase_of(new))
        case "distant":
            check_distant(war, new.answer, phase_of(new))
            compare_marchers(play, phase_of(new))
        case "cities":
            check_cities(new.answer)
