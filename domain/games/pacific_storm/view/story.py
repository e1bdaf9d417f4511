"""The war as a report tells it: an item for each Op or event, with its landings, sinkings and points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.rules.victory import WINNING
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import ELIMINATED, UNTITLED
from domain.games.pacific_storm.view.names import deed, force, is_carrier
from domain.prose import capitalised, counted, spelled_count
from domain.tableside import facts as common
from domain.tableside.view.story import Run, Teller, entries_in, kind_of, net_changes, runs, told, values_of
from domain.view.story import DETAIL, MAJOR, NOTABLE, ROUTINE, Happening, Item

POINTS = "vp"
_OPENERS = (facts.OpBegun, facts.EventRolled, facts.StepBegun)
_PAST = {"it": "China", "has": "had", "have": "had", "is": "was", "hold": "held", "stand": "stood"}
"""For the words in which the referee gives the reason for a victory."""
_ARRIVALS = {
    "move": "reached {}",
    "deploy": "took station in {}",
    "arrive": "joined the war in {}",
    "replace": "came back, rebuilt, in {}",
    "airlift": "flew into {}",
    "drop": "dropped on {}",
    "rebase": "escaped to {}",
}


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
            sentences.append(f"China's total went to {self.total_after(entries[-1])}")
        elif (shots := [values_of(one)["result"] for one in run if kind_of(one) == "shot"]) and "hit" not in shots:
            sentences.append(
                "the one shot missed" if len(shots) == 1 else f"{spelled_count(len(shots), 'shot')} all missed"
            )
        eventful = lost or any(one.caption.headline or isinstance(one.fact, facts.StepsChanged) for one in run)
        weight = MAJOR if news and entries else NOTABLE if entries or eventful else ROUTINE if sentences[1:] else DETAIL
        opener = run[0].fact
        seat = opener.seat if isinstance(opener, facts.OpBegun) else None
        proof = [one for one in run if not isinstance(one.fact, common.Due | common.Ended)]
        item = told("op", proof, sentences, seat=seat, pieces=lost, areas=taken, weight=weight, headline=news)
        worth = net_changes(entries).total()
        return replace(item, effect=f"it was worth {worth:+} to China, where {WINNING} points win") if worth else item

    def _sentences(self, run: Run) -> Iterator[str]:
        """Like deeds that follow one another, such as losses in one place to one firer, make one sentence."""
        deeds: list[tuple[tuple[str, str], Iterable[str]]] = []
        firers: dict[str, str] = {}
        for one in run:
            if isinstance(one.fact, facts.Engaged):
                firers = {one.fact.target: one.fact.firer}
            elif kind_of(one) == "shot" and values_of(one)["result"] != "hit":
                firers = {}
            elif units := _units_in(one):
                deeds.append((self._frame(one, firers.pop(units[0], "")), units))
            elif text := self._news(one):
                deeds.append(((text, ""), ()))
        last = ""
        for (before, after), group in groupby(deeds, lambda found: found[0]):
            names = dict.fromkeys(name for _, units in group for name in units)
            were = "were" if len(names) > 1 else "was"
            whom = force(self.material.units[name] for name in names)
            ending = after.replace("{were}", were)
            for here in (f"at {last}", f"in {last}") if last else ():
                ending = ending.removesuffix(here) + "there" if ending.endswith(here) else ending
            last = next((one.in_prose for one in self.material.places.values() if after.endswith(one.in_prose)), "")
            yield " ".join(filter(None, [before, whom, ending]))

    def _frame(self, one: Happening, firer: str) -> tuple[str, str]:
        """The words that go before and after the units to which this happened."""
        by = force([self.material.units[firer]]) if firer else ""
        match one.fact:
            case facts.Sent(_, to, how):
                return "", _ARRIVALS.get(how, "went to {}").format(self.place(to))
            case facts.StepsChanged(_, _, _, True):
                return "", "recovered a step"
            case facts.StepsChanged(_, area):
                return (f"{by} damaged", self._at(area)) if by else ("", f"{{were}} damaged {self._at(area)}")
            case facts.Lost(origins, fate) if fate == ELIMINATED:
                where = self._at(*areas) if len(areas := set(origins.values())) == 1 else ""
                verb = "sank" if self.material.units[next(iter(origins))].naval else "destroyed"
                return (f"{by} {verb}", where) if by else ("", f"{{were}} lost {where}".strip())
        return "", "left the war"

    def _at(self, area: str) -> str:
        place = self.material.places.get(area)
        return f"{'in' if place.kind == 'sea' else 'at'} {place.in_prose}" if place else "off the map"

    def _news(self, one: Happening) -> str:
        values = values_of(one)
        match one.fact:
            case facts.OpBegun(seat, number):
                title = self.material.ops[number].title
                return f"{self.side(seat)} {deed(number, '' if title == UNTITLED else title)}"
            case facts.EventRolled(roll):
                title = self.material.events[roll].title
                return f"the dice brought {f'the event “{title}”' if title else 'an event of the base game'}"
            case facts.ChitPlayed(seat, chit):
                return f"{self.side(seat)} played its {self.material.chit_names[chit]} chit"
            case common.Ended():
                return ""
        if kind_of(one) == "diplomacy":
            return f"it rolled {values['die']} for {values['nation']}, needing {values['needed']} or less"
        if kind_of(one) == "strike" and values["result"] == "collateral damage":
            return "a missile went astray, and did collateral damage"
        return "" if kind_of(one) == "reinforcements" else one.caption.headline

    def why(self) -> Iterator[Item]:
        for ending in self.ruled("victory")[-1:] if self.state.result else []:
            why = " ".join(_PAST.get(word, word) for word in values_of(ending)["why"].split())
            yield told("verdict", [ending], [f"the war ended because {why}"], part="why")
        if lines := self.state.postings(POINTS):
            reasons = "; ".join(f"{line.reason} ({line.amount:+})" for line in lines)
            total = self.state.total(POINTS)
            text = f"China's total of {total} came from these: {reasons}"
            yield told("sum", entries_in(POINTS, self.happenings), [text], amount=total, part="why")


def _eliminated(one: Happening) -> Iterable[str]:
    return one.fact.origins if isinstance(one.fact, facts.Lost) and one.fact.fate == ELIMINATED else ()


def _units_in(one: Happening) -> list[str]:
    if isinstance(one.fact, facts.Sent | facts.Lost):
        return list(one.fact.origins)
    return [one.fact.unit] if isinstance(one.fact, facts.StepsChanged) else []
