"""Political points (V3) and the running tally on the intervention roll (C2 to C5), reckoned from the declarations."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from domain.games.korean_war.rules.war import War, phase_of
from domain.games.korean_war.terms import NK, POINTS, TALLY, UN, mixed
from domain.prose import counted
from domain.tableside import Answer, Declaration, Posting

SHARES = (("C2a", Fraction(1, 3), -3), ("C2b", Fraction(1, 2), -2), ("C2c", Fraction(2, 3), -1))
"""The worst first, since a phase takes only that one (C3)."""
READINGS = {
    **{rule: ("attack-share", "exemption", "invasion-phase") for rule, _, _ in SHARES},
    "C2d": ("invasion-phase",),
    "V3a": ("cities-when",),
    "V3b": ("penalty-points", "invades", "invasion-phase"),
    "V3c": ("penalty-points", "going-north"),
}
"""What an entry under each rule depends on."""


def postings(war: War) -> Iterator[Posting]:
    yield from _for_attacks(war)
    yield from _for_idle_units(war)
    yield from _for_going_north(war)
    yield from _for_cities(war)


def share(war: War, attacks: Answer) -> tuple[Fraction, Fraction]:
    """The DE that C2a to C2c count, and how many they are counted against."""
    exempt = attacks.number("marched") if war.reading("exemption") == "all" else 0
    liable, attacked = attacks.number("total") - exempt, attacks.number("attacked")
    part = attacked if war.reading("attack-share") == "attack" else liable - attacked
    return war.terms.divisions(part), war.terms.divisions(liable)


def share_in_words(war: War, attacks: Answer) -> str:
    part, liable = share(war, attacks)
    verb = "attacking" if war.reading("attack-share") == "attack" else "not attacking"
    exempt = war.terms.divisions(attacks.number("total")) - liable
    return f"{mixed(part)} of {mixed(liable)} DE {verb}" + (f" ({mixed(exempt)} more exempt)" if exempt else "")


def share_modifier(war: War, attacks: Answer) -> tuple[str, int]:
    part, liable = share(war, attacks)
    return next(((rule, by) for rule, most, by in SHARES if liable and part <= most * liable), ("C2", 0))


def idle(war: War, distant: Answer) -> Fraction:
    return war.terms.divisions(distant.number("distant") - distant.number("marched"))


def _for_attacks(war: War) -> Iterator[Posting]:
    for phase, one in war.by_phase("attacks").items():
        rule, by = share_modifier(war, one.answer)
        if by and war.is_tallied(phase):
            reason, when = share_in_words(war, one.answer), war.terms.when(phase)
            yield Posting(f"share-{phase}", TALLY, "", by, reason, rule, when, [one.number])


def _for_idle_units(war: War) -> Iterator[Posting]:
    for phase, one in war.by_phase("distant").items():
        units = idle(war, one.answer)
        reason = f"{mixed(units)} NK DE idle behind the front"
        if units > 1 and war.is_tallied(phase):
            yield Posting(f"range-{phase}", TALLY, "", -1, reason, "C2d", war.terms.when(phase), [one.number])
        if units >= 2 and war.scores_idle_units(phase) and war.is_played(phase):
            yield _against_the_north(war, f"idle-{phase}", floor(units - 1), reason, "V3b", one)


def _for_going_north(war: War) -> Iterator[Posting]:
    gone = Fraction(0)
    for one in filter(war.scores_going_north, war.state.declared("north")):
        units = war.terms.divisions(one.answer.number("units"))
        points, gone = floor(gone + units) - floor(gone), gone + units
        if points and war.is_played(phase_of(one)):
            reason = f"{mixed(units)} NK DE gone north of the parallel"
            yield _against_the_north(war, f"north-{one.number}", points, reason, "V3c", one)


def _against_the_north(war: War, key: str, points: int, reason: str, rule: str, fact: Declaration) -> Posting:
    seat, amount = (UN, points) if war.reading("penalty-points") == "un" else (NK, -points)
    return Posting(key, POINTS, seat, amount, reason, rule, war.terms.when(phase_of(fact)), [fact.number])


def _for_cities(war: War) -> Iterator[Posting]:
    for one in war.state.declared("cities"):
        turn, seat, held = int(one.about["turn"]), one.answer.seat, one.answer.number("held")
        if held and turn <= war.last_turn:
            reason = f"{counted(held, 'enemy VP city', 'enemy VP cities')} held"
            yield Posting(f"cities-{turn}-{seat}", POINTS, seat, held, reason, "V3a", f"Turn {turn}, end", [one.number])
