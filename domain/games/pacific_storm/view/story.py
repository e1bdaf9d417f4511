"""The war as a report tells it: an item for each Op or event, with its landings, sinkings and points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.rules.victory import WINNING
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import ELIMINATED, UNTITLED, enemy
from domain.games.pacific_storm.view.names import deed, force, is_carrier
from domain.prose import capitalised, counted, listed, spelled_count
from domain.tableside import facts as common
from domain.tableside.view.story import Run, Teller, entries_in, kind_of, net_changes, runs, told, values_of, with_odds
from domain.view.story import DETAIL, MAJOR, NOTABLE, ROUTINE, Happening, Item

POINTS = "vp"
_OPENERS = (facts.OpBegun, facts.EventRolled, facts.StepBegun)
_PAST = {"it": "China", "has": "had", "have": "had", "is": "was", "hold": "held", "stand": "stood"}
"""For the words in which the referee gives the reason for a victory."""
_ARRIVALS: dict[str, tuple[str, ...]] = {
    "move": ("reached {}", "moved to {}", "entered {}", "came to {}"),
    "deploy": ("took station in {}", "deployed to {}"),
    "arrive": ("joined the war in {}", "arrived in {}", "appeared in {}", "mustered in {}"),
    "replace": ("came back, rebuilt, in {}",),
    "airlift": ("flew into {}",),
    "drop": ("dropped on {}",),
    "rebase": ("escaped to {}",),
}
_KILLS = {
    "{sank}": ("sank", "finished off", "destroyed", "wrecked"),
    "{destroyed}": ("destroyed", "wiped out", "eliminated"),
}
_TOTALS = ("China's total went to {total}", "that made China's total {total}", "China's total now stood at {total}")
_WORTHS = (
    "it was worth {worth:+} to China, where {winning} points win",
    "on China's score it counted {worth:+}",
    "for China the result was {worth:+}",
)
_MISSES = ("{shots} missed", "{shots} went wide", "{shots} had no effect", "nothing came of {shots}")
_EVENTS = ("the dice brought {event}", "then came {event}", "chance threw up {event}", "there followed {event}")
_STRENGTHS = (
    "the odds are those of rolling within a strength of {strength}",
    "that counts a hit at {strength} or under, the firer's strength",
)
_LOW = "in an attack, low is good"
_SELF_EVIDENT = (UNTITLED, "Naval movement", "Move ground units overland", "Re-base air units")
_TOLD_BY_RESULT = ("korean-war", "nuclear-threat", "korea")
"""The titles of Ops, and the rulings within others, after which the Op's name would add nothing."""
_BY_CHANCE = ("{}, by a random event", "{}, as the dice would have it", "{}, on an event roll")
_STALEMATES = ("the fighting in Korea ended in a stalemate", "Korea stayed deadlocked", "neither side won in Korea")
_DECIDING = ("shot", "strike", "landing", "korea")
"""The rulings on a die that can sink a carrier or win an area."""


class StormTeller(Teller[State, Scenario]):
    def course(self, turn: Run) -> Iterator[Item]:
        for run in runs(turn, lambda one: isinstance(one.fact, _OPENERS)):
            if sentences := list(self._sentences(run)):
                yield self._episode(run, sentences)

    def consequence(self, book: str, seat: str, change: int) -> str:
        return f"{'gave' if change > 0 else 'cost'} China {counted(abs(change), 'point')}"

    def place(self, area: str) -> str:
        return self.material.places[area].in_prose if area in self.material.places else area

    def _episode(self, run: Run, sentences: list[str]) -> Item:
        lost = [unit for one in run for unit in _eliminated(one)]
        taken = [one.fact.area for one in run if isinstance(one.fact, common.ControlChanged) and one.ruling]
        sunk = [self.material.units[unit] for unit in lost if is_carrier(self.material.units[unit])]
        headlines = [one.caption.headline for one in run if kind_of(one) == "capture"]
        news = capitalised(f"{force(sunk[:1])} went down") if sunk else next(iter(headlines), "")
        entries = entries_in(POINTS, run)
        if entries:
            sentences.append(self.voice.say(_TOTALS, total=self.total_after(entries[-1])))
        elif (shots := [values_of(one)["result"] for one in run if kind_of(one) == "shot"]) and "hit" not in shots:
            sentences.append(self.voice.say(_MISSES, shots=spelled_count(len(shots), "shot")))
        eventful = lost or any(one.caption.headline or isinstance(one.fact, facts.StepsChanged) for one in run)
        weight = MAJOR if news and entries else NOTABLE if entries or eventful else ROUTINE if sentences[1:] else DETAIL
        opener = run[0].fact
        seat = opener.seat if isinstance(opener, facts.OpBegun) else None
        proof = [one for one in run if not isinstance(one.fact, common.Due | common.Ended)]
        item = told(
            "op",
            proof,
            self._said_once(run, sentences),
            seat=seat,
            pieces=lost,
            areas=taken,
            weight=weight,
            headline=news,
        )
        if weight < MAJOR:
            return item
        item, worth = self._judged(item, run, sunk[0] if sunk else None), net_changes(entries).total()
        effects = [item.effect, self.voice.say(_WORTHS, worth=worth, winning=WINNING) if worth else ""]
        return replace(item, effect=". ".join(capitalised(effect) for effect in effects if effect))

    def _said_once(self, run: Run, sentences: list[str]) -> list[str]:
        """The sentences without the name of an Op or an event, if what follows says the same."""
        opener, kinds = run[0].fact, set(map(kind_of, run))
        if isinstance(opener, facts.OpBegun) and sentences[1:]:
            evident = self.material.ops[opener.number].title in _SELF_EVIDENT or kinds.intersection(_TOLD_BY_RESULT)
            return sentences[1:] if evident else sentences
        if (
            isinstance(opener, facts.EventRolled)
            and self.material.events[opener.roll].title
            and kinds & {"exit", "land-front"}
        ):
            return [self.voice.choose(_BY_CHANCE).format(sentences[1]), *sentences[2:]]
        return sentences

    def _judged(self, item: Item, run: Run, carrier: Unit | None) -> Item:
        """A sinking or a capture with what decided it: a die, an order or an event."""
        if carrier:
            end = next(index for index, one in enumerate(run) if carrier.id in _eliminated(one))
            seat, area = enemy(self.material.seat_of(carrier)), None
        else:
            end = next(index for index, one in enumerate(run) if kind_of(one) == "capture")
            seat, area = next(
                (one.fact.side or "", one.fact.area) for one in run[end:] if isinstance(one.fact, common.ControlChanged)
            )
        *earlier, step = runs(run[: end + 1], lambda one: isinstance(one.fact, common.Ordered))
        sailed = any(isinstance(one.fact, facts.Sent) for one in step)
        cleared = [one for some in earlier for one in some if sailed and _hit_in(area, one)]
        rolls = [one for one in step if kind_of(one) in _DECIDING] or cleared
        if rolls:
            return self._by_the_die(item, rolls[-1], seat)
        if isinstance(run[0].fact, facts.EventRolled):
            return replace(item, effect="it was luck: a random event brought it about")
        if sailed and item.seat:
            return replace(item, chosen=True)
        return replace(item, effect="the players declared it with no roll, so the log cannot say if luck had a part")

    def _by_the_die(self, item: Item, ruled: Happening, seat: str) -> Item:
        values = values_of(ruled)
        item = with_odds(item, self.roll_behind(ruled, values["die"]), seat, high=values["result"] != "hit")
        if kind_of(ruled) != "shot":
            return item
        if item.thrown is None:
            return replace(item, effect=self.voice.say(_STRENGTHS, strength=values["strength"]))
        return replace(item, effect=_LOW * self.voice.once(_LOW))

    def _sentences(self, run: Run) -> Iterator[str]:
        """Like deeds that follow one another, such as losses in one place to one firer, make one sentence."""
        deeds: list[tuple[tuple[str, str, str], Iterable[str]]] = []
        firers: dict[str, str] = {}
        for one in run:
            if isinstance(one.fact, facts.Engaged):
                firers = {one.fact.target: one.fact.firer}
            elif kind_of(one) == "shot" and values_of(one)["result"] != "hit":
                firers = {}
            elif units := _units_in(one):
                deeds.append((self._frame(one, firers.pop(units[0], "")), units))
            elif text := self._news(one):
                deeds.append(((text, "", ""), ()))
        last = ""
        for (before, after, how), group in groupby(deeds, lambda found: found[0]):
            names = dict.fromkeys(name for _, units in group for name in units)
            were = "were" if len(names) > 1 else "was"
            whom = force(self.material.units[name] for name in names)
            ending = after.replace("{were}", were)
            if how:
                ending = self.voice.choose(_ARRIVALS.get(how, ("went to {}",))).format(after)
            if last and ending.endswith(here := f"in {last}"):
                ending = ending.removesuffix(here) + "there"
            last = next((one.in_prose for one in self.material.places.values() if after.endswith(one.in_prose)), "")
            firer, _, verb = before.rpartition(" ")
            opening = f"{firer} {self.voice.choose(_KILLS[verb])}" if verb in _KILLS else before
            yield " ".join(filter(None, [opening, whom, ending]))

    def _frame(self, one: Happening, firer: str) -> tuple[str, str, str]:
        """The words that go before and after the units to which this happened, and how they came if they moved."""
        by = force([self.material.units[firer]]) if firer else ""
        match one.fact:
            case facts.Sent(_, to, how):
                return "", self.place(to), how
            case facts.StepsChanged(_, _, _, True):
                return "", "recovered a step", ""
            case facts.StepsChanged(unit, area):
                where = self._at(area, unit)
                return (f"{by} damaged", where, "") if by else ("", f"{{were}} damaged {where}", "")
            case facts.Lost(origins, fate) if fate == ELIMINATED:
                unit = next(iter(origins))
                where = self._at(origins[unit], unit) if len(set(origins.values())) == 1 else ""
                verb = "{sank}" if self.material.units[unit].naval else "{destroyed}"
                return (f"{by} {verb}", where, "") if by else ("", f"{{were}} lost {where}".strip(), "")
        return "", "left the war", ""

    def _at(self, area: str, unit: str) -> str:
        if not (place := self.material.places.get(area)):
            return "off the map"
        return f"{'off' if place.kind == 'land' and self.material.units[unit].naval else 'in'} {place.in_prose}"

    def _news(self, one: Happening) -> str:
        values = values_of(one)
        match one.fact:
            case facts.OpBegun(seat, number):
                title = self.material.ops[number].title
                return f"{self.side(seat)} {deed(number, '' if title == UNTITLED else title, self.voice)}"
            case facts.EventRolled(roll):
                title = self.material.events[roll].title
                event = f"the event “{title}”" if title else f"the base game's event {roll}"
                return self.voice.say(_EVENTS, event=event)
            case facts.ChitPlayed(seat, chit):
                return f"{self.side(seat)} played its {self.material.chit_names[chit]} chit"
            case common.Ended():
                return ""
        if kind_of(one) == "diplomacy":
            return f"it rolled {values['die']} for {values['nation']}, needing {values['needed']} or less"
        if kind_of(one) == "korea" and values["result"] == "stalemate":
            return self.voice.choose(_STALEMATES)
        if kind_of(one) == "strike" and values["result"] == "collateral damage":
            return "a missile went astray, and did collateral damage"
        return "" if kind_of(one) == "reinforcements" else one.caption.headline

    def why(self) -> Iterator[Item]:
        for ending in self.ruled("victory")[-1:] if self.state.result else []:
            why = " ".join(_PAST.get(word, word) for word in values_of(ending)["why"].split())
            yield told("verdict", [ending], [f"the war ended because {why}"], part="why")
        if lines := self.state.postings(POINTS):
            reasons = listed(f"{self._reason(line.reason)} ({line.amount:+})" for line in lines)
            total = self.state.total(POINTS)
            text = f"China's total of {total} came from {reasons}"
            yield told("sum", entries_in(POINTS, self.happenings), [text], amount=total, part="why")

    def _reason(self, line: str) -> str:
        """A line of the ledger as a noun. One that this does not know, such as a player's own, is quoted."""
        for place in self.material.places.values():
            if line == f"China holds {place.name}":
                return f"holding {place.in_prose}"
        unit = self.material.units.get(line.removesuffix(" sunk"))
        return f"sinking {force([unit])}" if unit else f"“{line}”"


def _hit_in(area: str | None, one: Happening) -> bool:
    return kind_of(one) == "shot" and values_of(one)["result"] == "hit" and area in values_of(one).get("areas", ())


def _eliminated(one: Happening) -> Iterable[str]:
    return one.fact.origins if isinstance(one.fact, facts.Lost) and one.fact.fate == ELIMINATED else ()


def _units_in(one: Happening) -> list[str]:
    if isinstance(one.fact, facts.Sent | facts.Lost):
        return list(one.fact.origins)
    return [one.fact.unit] if isinstance(one.fact, facts.StepsChanged) else []
