"""Tarawa as a report tells it: the waves, the forts, the Japanese assaults, and what each cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.rules.resistance import AT_THE_START
from domain.games.red_beach_one.state import CombatSet, State
from domain.games.red_beach_one.terms import BEACHES, JP, RESISTANCE, US
from domain.games.red_beach_one.view.words import names_of
from domain.prose import capitalised, listed, number, ordinal, spelled_count
from domain.tableside.view.story import Run, Teller, entries_in, kind_of, net_changes, runs, told, values_of, with_odds
from domain.view.story import DETAIL, MAJOR, NOTABLE, ROUTINE, Happening, Item

_OPENERS = ("attack", "assault", "activated", "recovery")
"""The rulings that begin an episode. A turn opens with its waves."""
_FALLEN = (
    "{who} destroyed the fort in {at}{odds}",
    "the fort in {at} fell to {who}{odds}",
    "{who} knocked out the fort in {at}{odds}",
)
_ATTACKED = ("{who} attacked the fort in {at}", "{who} went at the fort in {at}", "{who} tried the fort in {at}")
_STOPPED = (" from open ground, where its fire stopped them", ", but it fired first and pinned them in the open")
_ASSAULTS = ("{force} fell on {units} in {at}", "{force} assaulted {units} in {at}", "in {at}, {force} rushed {units}")


class BeachTeller(Teller[State, Material]):
    _forts = 0
    """How many have fallen so far."""
    _ashore = _stopped = _assaulted = False

    def course(self, turn: Run) -> Iterator[Item]:
        for episode in runs(turn, lambda one: kind_of(one) in _OPENERS or one.fact == CombatSet(None)):
            match kind_of(episode[0]):
                case "attack":
                    yield self._attack(episode, over=episode[0].position != self._unfinished)
                case "assault":
                    yield self._assault(episode)
                case _:
                    yield from self._lull(episode)

    @cached_property
    def _unfinished(self) -> int | None:
        """Where the combat began that is still being fought as the log ends."""
        return self.ruled("attack", "assault")[-1].position if self.state.combat and not self.state.result else None

    def _attack(self, run: Run, *, over: bool) -> Item:
        attack, fire = values_of(run[0]), [values for values in _all("fire", run) if values["side"] == US]
        support = [values["source"] for values in _all("support", run) if values["source"] not in attack["pieces"]]
        who = names_of(attack["pieces"]) + f", with {names_of(support)}," * bool(support)
        odds = f" at {fire[0]['column']}" if fire else ""
        fell, at, news, weight = bool(_all("fort-destroyed", run)), attack["to"], "", ROUTINE
        stopped = over and not fell and not fire and bool(_all("first-fire", run))
        if fell:
            self._forts += 1
            news = f"The {ordinal(self._forts)} fort fell"
            weight = MAJOR if self._forts in (1, len(self.ruled("fort-destroyed"))) else NOTABLE
            text = self.voice.say(_FALLEN, who=who, at=at, odds=odds).removesuffix(",")
        elif stopped:
            text = self.voice.say(_ATTACKED, who=who, at=at) + self.voice.choose(_STOPPED)
            if not self._stopped:
                self._stopped, weight, news = True, MAJOR, f"The fort in {at} stopped the Marines"
        else:
            text = self.voice.say(_ATTACKED, who=who, at=at) + odds + ", and it held" * over
        item = self._with_its_cost("fort", run, [text], weight, news, seat=US, areas=[at], amount=int(fell))
        return self._judged(item, run, US if fell else JP) if weight == MAJOR else item

    def _judged(self, item: Item, run: Run, seat: str) -> Item:
        """A combat as a turning point, by the odds of the fire of the side that won it."""
        volleys = [one for one in run if kind_of(one) == "fire" and values_of(one)["side"] == seat]
        if not volleys:
            return item
        item = with_odds(item, self.roll_behind(volleys[0]), seat)
        effects = ["the odds are for taking at least as many steps"] * (item.thrown is None)
        if change := net_changes(entries_in(RESISTANCE, run)).total():
            effects.append(f"the fight {self.consequence(RESISTANCE, '', change)}")
        return replace(item, effect=". ".join(map(capitalised, effects)))

    def _assault(self, run: Run) -> Item:
        assault = values_of(run[0])
        force = "Japanese infantry" + " and a tank" * bool(assault["tank"])
        text = self.voice.say(_ASSAULTS, force=force, units=names_of(assault["pieces"]), at=assault["at"])
        first, self._assaulted = not self._assaulted, True
        weight, news = MAJOR if first else NOTABLE, "The Japanese struck back"
        item = self._with_its_cost("assault", run, [text], weight, news, seat=JP, areas=[assault["at"]])
        checks = [one for one in self.ruled("impulse") if one.position < run[0].position][-1:]
        if not (first and checks and values_of(checks[0])["result"] == "assault"):
            return item
        roll = values_of(checks[0])["roll"]
        effect = f"it was luck, not choice: a Tactical Impulse check called for it, on a roll of {roll}"
        return replace(item, positions=[checks[0].position, *item.positions], effect=effect)

    def _lull(self, run: Run) -> Iterator[Item]:
        """What happened outside a combat: the waves, and the stacks' moves."""
        sentences = list(_waves(run))
        weight, news = (NOTABLE if sentences else DETAIL), ""
        if _all("landed", run) and not self._ashore:
            self._ashore, weight, news = True, MAJOR, "The Marines came ashore"
        if _all("general-assault", run):
            sentences.append(news := "The Japanese chose a General Assault")
            weight = MAJOR
        if moves := _all("moved", run):
            ends = {tuple(move["pieces"]): move["to"] for move in moves}
            sentences.append(listed(f"{names_of(pieces)} moved to {to}" for pieces, to in ends.items()))
        item = self._with_its_cost("wave" if _all("landed", run) else "lull", run, sentences, weight, news, seat=US)
        if _all("general-assault", run):
            item = replace(item, seat=JP, chosen=True)
        if item.words:
            yield item

    def _with_its_cost(self, kind: str, run: Run, said: list[str], weight: float, news: str, **more: Any) -> Item:
        costs = list(_costs(run))
        lost = [values["unit"] for values in _all("eliminated", run)]
        entries = [one for one in entries_in(RESISTANCE, run) if values_of(one).get("reason") != AT_THE_START]
        if entries:
            when = "outside any combat, " * (kind == "lull")
            costs.append(f"{when}resistance went to {self.total_after(entries[-1])}")
        weight = max(weight, NOTABLE + 1 if lost else ROUTINE if costs else DETAIL)
        proof = [one for one in run if one.ruling and kind_of(one) != "victory"]
        return told(kind, proof, [*said, *costs], pieces=lost, weight=weight, headline=news, **more)

    def consequence(self, book: str, seat: str, change: int) -> str:
        return f"{'raised' if change > 0 else 'lowered'} resistance by {abs(change)}"

    def why(self) -> Iterator[Item]:
        entries, forts, lost = (
            entries_in(RESISTANCE, self.happenings),
            self.ruled("fort-destroyed"),
            self.ruled("eliminated"),
        )
        if not entries:
            return
        start, now = self.total_after(entries[0]), self.state.resistance
        level = f"resistance went from {start} to {now}" if start != now else f"resistance stayed at {now}"
        endings = self.ruled("victory")[-1:] if self.state.result else []
        sentences = [
            "the Marines had to destroy every fort and bring resistance to zero",
            f"they destroyed {spelled_count(len(forts), 'fort')} and lost {spelled_count(len(lost), 'unit')}",
            level,
        ]
        yield told("verdict", [*entries, *forts, *lost, *endings], sentences, amount=len(forts), part="why")


def _all(kind: str, run: Iterable[Happening]) -> list[Mapping[str, Any]]:
    return [values_of(one) for one in run if kind_of(one) == kind]


def _waves(run: Run) -> Iterator[str]:
    beaches: dict[str, list[str]] = {}
    for landing in _all("landed", run):
        beaches.setdefault(BEACHES[landing["origin"].partition(":")[0]], []).extend(landing["pieces"])
    if fired := _all("coastal", run):
        yield f"the coastal guns fired on {spelled_count(len(fired), 'wave')}"
    yield from (f"{names_of(pieces)} came ashore on {beach}" for beach, pieces in beaches.items())
    if sunk := sum(values["lost"] for values in _all("amtracs", run)):
        left = _all("amtracs", run)[-1]["left"]
        yield f"the run in cost {spelled_count(sunk, 'Am Trac point')}, leaving {number(left) if left else 'none'}"


def _costs(run: Run) -> Iterator[str]:
    steps = Counter(values["pieces"][0] for values in _all("step-lost", run))
    harm = [f"{name} lost {spelled_count(count, 'step')}" for name, count in steps.items()]
    harm += [f"{names_of(values['pieces'])} fell back to {values['to']}" for values in _all("retreated", run)]
    for fate in ("disrupted", "eliminated"):
        if names := list(dict.fromkeys(values.get("unit") or values["pieces"][0] for values in _all(fate, run))):
            harm.append(f"{names_of(names)} {'were' if names[1:] else 'was'} {fate}")
    if harm:
        yield listed(harm)
    yield from (f"{names_of(values['pieces'])} came back to the Floating Reserve" for values in _all("returned", run))
