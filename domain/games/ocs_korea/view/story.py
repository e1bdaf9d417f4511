"""The autumn of 1950 as a report tells it: the march to the Yalu, China's warnings, and its entry."""

from collections.abc import Iterator
from itertools import groupby

from domain.games.ocs_korea.arithmetic import FULL, NO_EFFECT, chances
from domain.games.ocs_korea.material import Material
from domain.games.ocs_korea.state import NEAR_TOPIC, Intervened, State, TableRolled, Throw
from domain.games.ocs_korea.terms import ARMIES, COM, MAIN_BODY, UN
from domain.prose import counted, listed, ordinal, spelled_count
from domain.tableside import Answer, Declaration
from domain.tableside.view.story import Run, Teller, kind_of, told, values_of
from domain.view.story import DECISIVE, MAJOR, NOTABLE, ROUTINE, Happening, Item

_THROWS = 36
_SILENCES = (
    "China kept still {when}: {made}, short of 10",
    "China did not stir {when}: {made}, and it needed 10",
    "the Yalu stayed quiet {when}: {made}, under the 10 needed",
)
_GUARDS = ("{force} came out to guard {places}", "{force} moved to cover {places}", "it sent {force} to {places}")


class YaluTeller(Teller[State, Material]):
    marching = ROUTINE
    _warnings = 0

    def items(self) -> Iterator[Item]:
        yield from super().items()
        yield from self._silences()

    def course(self, turn: Run) -> Iterator[Item]:
        rolls = [one for one in turn if isinstance(one.fact, TableRolled)]
        for one in turn:
            values = values_of(one)
            if kind_of(one) == "protection" and values["limited"]:
                yield self._warning(rolls, one)
            elif kind_of(one) == "cancellation" and values["limited"]:
                yield told("cancellation", [one], [_cancellation(one)], seat=UN, weight=NOTABLE)
            elif isinstance(one.fact, Intervened):
                yield self._entry(rolls, one, one.fact.kind)
            elif kind_of(one) == "hoeryong":
                news = one.caption.headline if values["held"] else "the UN no longer held Hoeryong"
                yield told("hoeryong", [one], [news], seat=UN, weight=NOTABLE, headline=news * values["held"])
        if deployed := [one for one in turn if kind_of(one) in ("infiltration", "deployment")]:
            yield told("deployment", deployed, self._deployment(deployed), seat=COM, weight=MAJOR)

    def statement(self, made: Declaration, answer: Answer) -> str:
        if made.topic != NEAR_TOPIC:
            return super().statement(made, answer)
        return f"it had {spelled_count(answer.number('count'), 'Chinese HQ')} within ten hexes"

    def consequence(self, book: str, seat: str, change: int) -> str:
        return f"{'added' if change > 0 else 'took'} {abs(change)} {'to' if change > 0 else 'off'} China's later rolls"

    def _throw(self, rolls: Run) -> Throw | None:
        """The last of these rolls, unless it is a secret from this reader."""
        return self.state.results.get(rolls[-1].turn) if rolls else None

    def _silences(self) -> Iterator[Item]:
        """Each run of rolls that had no effect, or that the reader may not see."""

        def result(one: Happening) -> str:
            return throw.result if (throw := self._throw([one])) else ""

        rolls = [one for one in self.happenings if isinstance(one.fact, TableRolled)]
        for gave, group in groupby(rolls, result):
            run = list(group)
            when = f"from {_day(run[0])} to {_day(run[-1])}" if len(run) > 1 else f"on {_day(run[0])}"
            if gave == NO_EFFECT:
                totals = listed(str(throw.dice + throw.modifier) for one in run if (throw := self._throw([one])))
                made = f"{'the rolls' if len(run) > 1 else 'the roll'} made {totals}"
                yield told("silence", run, [self.voice.say(_SILENCES, when=when, made=made)], weight=NOTABLE)
            elif not gave:
                yield told("secret", run, [f"China rolled in secret {when}"])

    def _warning(self, rolls: Run, one: Happening) -> Item:
        self._warnings += 1
        sources, throw = values_of(one)["sources"], self._throw(rolls)
        news = f"China gave its {ordinal(self._warnings)} warning"
        guard = f"{spelled_count(len(sources), 'army HQ')} with {spelled_count(3 * len(sources), 'division')}"
        came = self.voice.say(_GUARDS, force=guard, places=listed(sources)) if sources else "it sent no troops"
        waited = (
            "the roll allowed a full intervention, and China chose to wait" if throw and throw.result in FULL else ""
        )
        return told(
            "warning",
            [*rolls[-1:], one],
            [f"{news}{_on(throw)}: {came}", waited],
            seat=COM,
            areas=sources,
            amount=self._warnings,
            weight=MAJOR if self._warnings == 1 else NOTABLE + 1,
            headline=news,
            chance=(_THROWS - chances(throw.modifier)[NO_EFFECT], _THROWS) if throw else None,
        )

    def _entry(self, rolls: Run, one: Happening, kind: str) -> Item:
        throw = self._throw(rolls)
        news = f"China struck with {kind.lower()}"
        offering = list(FULL)[list(FULL.values()).index(kind) :]
        chance = (sum(chances(throw.modifier)[row] for row in offering), _THROWS) if throw else None
        text = f"China entered the war in full{_on(throw)}, and achieved {kind.lower()}"
        waited = any(other is not throw and other.result in FULL for other in self.state.results.values())
        return told(
            "intervention",
            [*rolls[-1:], one],
            [text],
            seat=COM,
            weight=DECISIVE,
            headline=news,
            chance=chance,
            effect="China had chosen the gamble, by passing up an earlier chance to come in" if waited else "",
        )

    def _deployment(self, run: Run) -> Iterator[str]:
        arrivals: dict[str, list[str]] = {}
        for values in map(values_of, run):
            if "distance" in values:
                yield f"China's armies could infiltrate as far as {counted(values['distance'], 'hex', 'hexes')}"
            else:
                arrivals.setdefault(values["area"], []).extend(values["pieces"])
        yield listed(f"{_force(pieces)} appeared at {self.place(area)}" for area, pieces in arrivals.items())

    def why(self) -> Iterator[Item]:
        warnings = [one for one in self.ruled("protection") if values_of(one)["limited"]]
        entries = [one for one in self.happenings if isinstance(one.fact, Intervened)]
        rolls = [one for one in self.happenings if isinstance(one.fact, TableRolled)]
        warned = f"China gave {spelled_count(len(warnings), 'warning')} on the Yalu"
        if entries:
            text = f"{warned}, and struck on {entries[0].turn} with {self.state.intervention.lower()}"
        else:
            text = f"{warned} in {spelled_count(len(rolls), 'roll')}, and did not come in"
        if rolls or entries:
            yield told("verdict", [*rolls, *warnings, *entries], [text], amount=len(warnings), part="why")
        if endings := self.ruled("victory")[-1:] if self.state.result else []:
            yield told(
                "declared",
                endings,
                ["the players fought it out on their own table, and agreed the result"],
                part="why",
            )


def _day(one: Happening) -> str:
    return one.turn.rpartition(" ")[0]


def _on(throw: Throw | None) -> str:
    if throw is None:
        return ""
    return f", on a roll of {throw.dice}" + f" modified to {throw.dice + throw.modifier}" * bool(throw.modifier)


def _cancellation(one: Happening) -> str:
    values = values_of(one)
    if not values["near"]:
        return "the UN was too far from any Chinese HQ to deter it, so the warning added 1 to China's later rolls"
    rolled = f"with {spelled_count(values['near'], 'Chinese HQ')} in reach, the UN rolled {values['die']}"
    return f"{rolled}, and {'cancelled' if values['cancelled'] else 'failed to cancel'} the warning's +1"


def _force(pieces: list[str]) -> str:
    armies = sum(piece in ARMIES for piece in pieces)
    parts = [spelled_count(armies, "army", "armies")] * bool(armies) + ["the main body"] * (MAIN_BODY in pieces)
    return listed(parts) or spelled_count(len(pieces), "division")
