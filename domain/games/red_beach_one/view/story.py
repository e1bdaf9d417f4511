"""Tarawa as a report tells it: the waves, the forts, the Japanese assaults, and what each cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.rules.resistance import AT_THE_START
from domain.games.red_beach_one.state import CombatSet, State
from domain.games.red_beach_one.terms import BEACHES, JP, RESISTANCE, US
from domain.games.red_beach_one.view.words import names_of
from domain.prose import listed, number, ordinal, spelled_count
from domain.tableside.view.story import Run, Teller, entries_in, kind_of, runs, told, values_of
from domain.view.story import DETAIL, MAJOR, NOTABLE, ROUTINE, Happening, Item

_OPENERS = ("attack", "assault", "activated", "recovery")
"""The rulings that begin an episode. A turn opens with its waves."""


class BeachTeller(Teller[State, Material]):
    _forts = 0
    """How many have fallen so far."""
    _ashore = False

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
        fell, news = bool(_all("fort-destroyed", run)), ""
        if fell:
            self._forts += 1
            news = f"The {ordinal(self._forts)} fort fell"
            text = f"{who} destroyed the fort in {attack['to']}{odds}"
        elif over and not fire and _all("first-fire", run):
            text = f"{who} attacked the fort in {attack['to']} from open ground, where its fire stopped them"
        else:
            text = f"{who} attacked the fort in {attack['to']}{odds}" + ", and it held" * over
        weight = MAJOR if fell and self._forts == 1 else NOTABLE if fell else ROUTINE
        return self._with_its_cost("fort", run, [text], weight, news, seat=US, areas=[attack["to"]], amount=int(fell))

    def _assault(self, run: Run) -> Item:
        assault = values_of(run[0])
        force = "Japanese infantry" + " and a tank" * bool(assault["tank"])
        text = f"{force} fell on {names_of(assault['pieces'])} in {assault['at']}"
        news = "The Japanese struck back"
        return self._with_its_cost("assault", run, [text], NOTABLE, news, seat=JP, areas=[assault["at"]])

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
        yield f"the run in cost {spelled_count(sunk, 'Am Trac point')}, leaving {number(left)}"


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
