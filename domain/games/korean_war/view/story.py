"""The war as a report tells it: the cities, the political points, and what brought China in."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from domain.games.korean_war.rules.victory import leader
from domain.games.korean_war.state import State, WarBegan
from domain.games.korean_war.terms import ENEMY, NAMES, NK, NONE, POINTS, TALLY, UN, Terms
from domain.games.korean_war.view import words
from domain.games.korean_war.view.board import CAPITALS
from domain.prose import Voice, capitalised, counted, listed, possessive
from domain.tableside import Answer, Declaration, facts
from domain.tableside.view.story import Run, Teller, entries_in, kind_of, net_changes, runs, told, values_of, with_odds
from domain.view.story import DETAIL, MAJOR, NOTABLE, Happening, Item

_GROUNDS = {
    "V3a": ("enemy cities held", "its conquests", "the cities that it had taken", "captured cities"),
    "V3b": ("North Korean divisions idle in the rear", "enemy divisions that hung back", "the North's laggards"),
    "V3c": ("North Korean divisions sent home", "enemy divisions that went home"),
}
"""What political points are for, by their rule."""
_CHOICES = {
    "invasion": "The UN made its first landing from the sea",
    "crossing": "The UN crossed the 38th parallel",
}
_INTERVENTIONS = {
    "limited-intervention": "China entered the war with limited forces",
    "full-intervention": "China intervened in full",
}
_FINDINGS = {
    "isolated": (
        "{unit} was isolated, with {distance} to a supply source and a limit of {limit}",
        NOTABLE,
    ),
    "in-range": ("{unit} was still in supply, {distance} from a source", DETAIL),
    "depot": ("a depot was set up at {place}, fed by {path}", DETAIL),
    "depot-forbidden": ("a depot at {place} was not allowed: {why}", DETAIL),
    "resumed": ("the game was then not over after all, and play went on", MAJOR),
}
_SLACKENING = (
    "North Korea's way of attacking counted against Chinese help, and put {total:+} on the roll for intervention",
    "the tally on China's roll went to {total:+}",
    "China's roll now carried {total:+}",
)
_CHECKS = (
    "the roll for Chinese intervention was {die}, modified to {roll}",
    "China's die was {die}, modified to {roll}",
    "Peking's roll was {die}, modified to {roll}",
)
_LEADS = (
    "{side} now led in political points, {score}",
    "{side} now led, {score}",
    "on points {side} now led by {score}",
)


class WarTeller(Teller[State, Terms]):
    _leader: str | None = None

    @cached_property
    def _held(self) -> set[tuple[str, str | None]]:
        """Each place, with each side that has held it so far."""
        return {held for one in self.happenings if isinstance(one.fact, WarBegan) for held in one.fact.control.items()}

    def course(self, turn: Run) -> Iterator[Item]:
        yield from self._ground(turn)
        for one in turn:
            if news := _CHOICES.get(kind := kind_of(one)):
                yield told(kind, [one], [news], seat=UN, weight=MAJOR, headline=news, chosen=True)
            elif kind in _FINDINGS:
                text, weight = _FINDINGS[kind]
                yield told(kind, [one], [text.format_map(values_of(one))], weight=weight)
        for run in runs(turn, lambda one: kind_of(one) == "check"):
            yield from self._china(run)
        if entries := entries_in(TALLY, turn):
            total = self.total_after(entries[-1])
            yield told("tally", entries, [self.voice.say(_SLACKENING, total=total)], amount=total)
        yield from self._standing(turn)

    def statement(self, made: Declaration, answer: Answer) -> str:
        said = words.statement(made.topic, answer, self.material)
        return said.replace(" DE", " divisions") or super().statement(made, answer)

    def consequence(self, book: str, seat: str, change: int) -> str:
        if book == TALLY:
            return f"moved China's roll by {change:+}"
        return f"{'gave' if change > 0 else 'cost'} {NAMES[seat]} {counted(abs(change), 'political point')}"

    def _ground(self, turn: Run) -> Iterator[Item]:
        changes = [(one.fact.side, one.fact.area, one) for one in turn if isinstance(one.fact, facts.ControlChanged)]
        for seat, group in groupby(changes, lambda change: change[0]):
            _, areas, run = zip(*group, strict=True)
            again = [area for area in dict.fromkeys(areas) if (area, seat) in self._held]
            fresh = [area for area in dict.fromkeys(areas) if area not in again]
            self._held.update((area, seat) for area in areas)
            deeds = [f"{verb} {listed(taken)}" for verb, taken in (("retook", again), ("took", fresh)) if taken]
            text = f"{NAMES[seat]} {', and '.join(deeds)}" if seat else f"neither side held {listed(areas)}"
            capital = next((area for area in areas if area in CAPITALS and seat), "")
            news = capital and f"{capitalised(self.side(seat))} {'retook' if capital in again else 'took'} {capital}"
            yield told("cities", run, [text], seat=seat, areas=areas, weight=NOTABLE + bool(news), headline=news)

    def _china(self, run: Run) -> Iterator[Item]:
        """A roll for intervention if ``run`` opens with one, and any intervention before the next."""
        roll, called = values_of(run[0]) if kind_of(run[0]) == "check" else {}, _declaring("intervention", run)
        if roll:
            declared = [] if roll["result"] else _declaring("result", run)[:1]
            in_vain = roll["result"] == NONE or any(values_of(one)["order"] == f"result {NONE}" for one in declared)
            text = self.voice.say(_CHECKS, die=roll["die"], roll=roll["roll"])
            yield told("check", [run[0], *declared], [text + ", and China stayed out" * in_vain], weight=NOTABLE)
        for one in run:
            if news := _INTERVENTIONS.get(kind := kind_of(one)):
                rolled = bool(roll) and not any(call.position < one.position for call in called)
                item = told(kind, [run[0], one] if rolled else [one], [news], weight=MAJOR, headline=news)
                if rolled:
                    item = with_odds(item, self.roll_behind(run[0]), NK)
                    yield item if item.thrown is None else replace(item, thrown=roll["die"])
                else:
                    yield replace(item, effect="luck had no part in it: the players declared it, with no roll")
            elif kind == "last-turn":
                yield told(kind, [one], [f"the war would now run to the end of {values_of(one)['date']}"])

    def _standing(self, turn: Run) -> Iterator[Item]:
        """The turn's points, and the count if the lead changed hands."""
        entries = entries_in(POINTS, turn)
        standing = [one for one in turn if kind_of(one) == "standing"][-1:]
        clauses, news = list(_scoring(entries, self.voice)), ""
        for one in standing:
            points = {NK: values_of(one)["nk_points"], UN: values_of(one)["un_points"]}
            if (ahead := leader(points)) and ahead != self._leader:
                score = f"{points[ahead]} to {points[ENEMY[ahead]]}"
                clauses.append(self.voice.say(_LEADS, side=NAMES[ahead], score=score))
                news = f"{capitalised(NAMES[ahead])} took the lead on points" if self._leader else ""
                self._leader = ahead
        if clauses:
            yield told("points", [*entries, *standing], clauses, weight=NOTABLE + bool(news), headline=news)

    def why(self) -> Iterator[Item]:
        entries = entries_in(POINTS, self.happenings)
        points = {seat: self.state.total(POINTS, seat) for seat in (NK, UN)}
        endings = self.ruled("victory", "military-victory")[-1:] if self.state.result else []
        for ending in endings:
            yield told("verdict", [ending], [_verdict(ending)], part="why")
        if entries and not endings:
            text = f"political points stood at {points[NK]} for North Korea and {points[UN]} for the UN"
            yield told("verdict", entries, [text], part="why")
        if endings and endings[0].ruling and endings[0].ruling.rule == "V3":
            yield from self._early_lead(leader(points))
            yield from self._deciding_corrections(points, entries)

    def _early_lead(self, winner: str | None) -> Iterator[Item]:
        """The turn by which the winner had most of its points, if that was in the first half of the war."""
        standings = self.ruled("standing")
        scores = [values_of(one)[f"{winner.lower()}_points"] for one in standings if winner]
        for one, score in zip(standings[: len(standings) // 2], scores, strict=False):
            if 0 < scores[-1] * 3 / 4 <= score <= scores[-1]:
                text = f"{self.side(winner)} had {score} of its {scores[-1]} by the end of {one.turn.lower()}"
                yield told("early-lead", [one, standings[-1]], [text], seat=winner, amount=score, part="why")
                return

    def _deciding_corrections(self, points: dict[str, int], entries: Run) -> Iterator[Item]:
        steps = [step for step in self.corrections if entries_in(POINTS, step)]
        changes = net_changes([one for step in steps for one in step])
        before = {seat: points[seat] - changes[POINTS, seat] for seat in points}
        if (other := leader(before)) == leader(points):
            return
        what = f"a correction in {steps[0][0].turn.lower()}" if len(steps) == 1 else "corrections"
        did = listed(self.consequence(POINTS, seat, by) for seat in points if (by := changes[POINTS, seat]))
        otherwise = f"{NAMES[other]} would have won by {before[other]} to {before[ENEMY[other]]}" if other else ""
        sentences = [
            f"{what} decided the game, having {did.replace('gave', 'given')}",
            f"with the same play and no correction, {otherwise or 'the war would have been drawn'}",
        ]
        yield told("decided", [*entries, *(step[0] for step in steps)], sentences, seat=other, part="why")


def _declaring(topic: str, run: Run) -> list[Happening]:
    return [one for one in run if isinstance(one.fact, facts.Declared) and one.fact.declaration.topic == topic]


def _scoring(entries: Run, voice: Voice) -> Iterator[str]:
    lines = [one.fact.posting for one in entries if isinstance(one.fact, facts.Posted)]
    for seat in (NK, UN):
        by_rule = {rule: sum(one.amount for one in lines if (one.seat, one.rule) == (seat, rule)) for rule in _GROUNDS}
        for verb, sign in (("scored", 1), ("lost", -1)):
            if parts := [
                f"{abs(by)} for {voice.choose(_GROUNDS[rule])}" for rule, by in by_rule.items() if by * sign > 0
            ]:
                yield f"{NAMES[seat]} {verb} {listed(parts)}"


def _verdict(ending: Happening) -> str:
    values = values_of(ending)
    if "ground" in values:
        return f"{NAMES[ENEMY[values['winner']]]} conceded the claim that {values['ground']}"
    low, high = sorted([values["nk_cities"], values["un_cities"]])
    if high > low:
        return f"the enemy cities in {possessive(NAMES[values['winner']])} hands were worth {high}, against {low}"
    low, high = sorted([values["nk_points"], values["un_points"]])
    return f"the sides ended level in enemy cities, so political points settled it: {high} to {low}"
