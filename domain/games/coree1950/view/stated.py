"""Sets a stated result beside the referee's own, and looks for one shift or value that would reconcile them."""

from collections.abc import Iterable, Iterator

from domain.assumptions import Lookup, TwoLookups
from domain.games.coree1950.data import Data
from domain.games.coree1950.rules.combat.odds import BASE_COLUMNS, LAST_COLUMN
from domain.games.coree1950.view.working import RATIOS
from domain.prose import counted, listed
from domain.rulings import Modifier, Ruling, total

UNCOUNTED = {
    "OP": ("an OP", 2, "8.1 C"),
    "tactical support": ("a supporting zone", 1, "8.1 C"),
    "defender isolated": ("an isolated defender", 1, "8.1 F"),
    "attacker isolated": ("an isolated attacker", -1, "8.1 F"),
    "fatigue": ("a fatigued attacker", -1, "8.1 E"),
}
"""Shifts that a table may have counted and the referee did not: each one's words, columns and rule."""
SOURCES = {"reconstructed": "our reconstruction", "derived": "our inference from print", "owner": "the owner's values"}


def lookups(data: Data, ruling: Ruling) -> TwoLookups | None:
    values = ruling.values
    if ruling.kind != "combat" or "judged" not in values:
        return None
    stated, judged = Lookup(values["result"], values["stated column"]), Lookup(values["judged"], values["column"])
    agree = stated.result == judged.result and stated.column in (None, judged.column)
    return TwoLookups(stated, judged, [] if agree else list(_Gap(data, ruling, stated).explanations()))


class _Gap:
    """The distance from the referee's column to the table's: the one stated, or any that gives its result."""

    def __init__(self, data: Data, ruling: Ruling, stated: Lookup) -> None:
        self._data, self._ruling, self._stated = data, ruling, stated
        self._die, self._base, self._column = (ruling.values[name] for name in ("die", "base", "column"))
        self._row = data.crt[self._die - 1]
        giving = [column for column, result in enumerate(self._row) if result == stated.result]
        self._wanted = giving if stated.column is None else [stated.column]

    def explanations(self) -> Iterator[str]:
        if self._wanted and self._column not in self._wanted:
            found = [*self._ratio(), *self._other_values(), *self._left_out(), *self._added()]
            yield from found or [self._too_far()]
        yield from self._cell()

    def _reaching(self, changes: Iterable[int]) -> tuple[int, int] | None:
        """The least of these changes that would end on a wanted column, and that column."""
        unbounded = self._base + total(self._ruling.modifiers)
        ends = ((by, min(max(unbounded + by, 0), LAST_COLUMN)) for by in sorted(changes, key=abs))
        return next(((by, column) for by, column in ends if column in self._wanted), None)

    def _resting_on(self, names: Iterable[str], what: str) -> str:
        sources = {self._data.source(name) for name in names}
        return f"{what} on {next((words for source, words in SOURCES.items() if source in sources), 'print')}."

    def _cited(self, *endings: str) -> list[str]:
        return [name for name in self._ruling.sources if name.endswith(endings)]

    def _ratio(self) -> Iterator[str]:
        bases = sorted(BASE_COLUMNS.values())
        index = bases.index(self._base)
        if found := self._reaching(base - self._base for base in bases[max(index - 1, 0) : index + 2]):
            values = self._ruling.values
            names = [*self._cited("strength"), *(name for name in self._ruling.sources if "intrinsic" in name)]
            ours = [name.split()[1] for name in self._cited("strength") if self._data.source(name) == "reconstructed"]
            yield (
                f"A ratio of {RATIOS[self._base + found[0]]} would give column {found[1]}; the referee has "
                f"{values['attack']} against {values['defence']}, or {RATIOS[self._base]}. "
                + self._resting_on(names, f"The strength of {listed(ours)} rests" if ours else "The strengths rest")
            )

    def _other_values(self) -> Iterator[str]:
        if (names := self._cited("quality")) and (found := self._reaching((-1, 1, -2, 2))):
            given = {one.name: one.value for one in self._ruling.inputs}
            difference = given["attacker's quality"] - given["defender's quality"]
            yield (
                f"A difference in quality of {difference + found[0]}, in place of {difference}, would give "
                f"column {found[1]}. {self._resting_on(names, 'The qualities rest')}"
            )
        ground = [shift for shift in self._ruling.modifiers if shift.reason.startswith("terrain")]
        terrain, times = -ground[0].by, len(ground)  # A landing counts it twice.
        if found := self._reaching((terrain - other) * times for other in (1, 2, 3)):
            yield (
                f"Terrain {terrain - found[0] // times} in {self._data.place(ground[0].areas[0])}, in place of "
                f"{terrain}, would give column {found[1]}. {self._resting_on(self._cited('terrain'), 'It rests')}"
            )

    def _left_out(self) -> Iterator[str]:
        for shift in self._ruling.modifiers:
            if found := self._reaching([-shift.by]):
                yield (
                    f"Leaving out the {shift.by:+d} for {shift.reason} ({shift.rule}) would give column {found[1]}. "
                    + self._resting_on(self._behind(shift), "That shift rests")
                )

    def _behind(self, shift: Modifier) -> list[str]:
        """The game values that a shift rests on. One with none rests on its rule alone."""
        if "armour" in shift.reason:
            return [f"unit {piece} armour" for piece in shift.pieces]
        if shift.reason.endswith("isolated"):
            # Any road might have given a line. An owner's file replaces them all, so one change makes all theirs.
            owners = [name for name in self._data.owned if name.startswith(("road ", "border "))]
            return owners or [f"road {zone}-{other}" for zone, others in self._data.roads.items() for other in others]
        words = {
            "quality": "quality",
            "terrain": "terrain",
            "terrain doubled": "terrain",
            "air": "region",
            "commandos": "coast",
            "Pusan perimeter": "perimeter",
            "event": "event",
            "tactical support": "border",
        }
        return [name for name in self._ruling.sources if shift.reason in words and words[shift.reason] in name]

    def _added(self) -> Iterator[str]:
        counted_here = {shift.reason for shift in self._ruling.modifiers}
        for reason, (what, by, rule) in UNCOUNTED.items():
            if reason not in counted_here and (found := self._reaching([by])):
                yield (
                    f"Counting {by:+d} for {what} ({rule}) would give column {found[1]}. "
                    "That shift rests on print, but the referee found no ground for it here."
                )

    def _too_far(self) -> str:
        nearest = min(self._wanted, key=lambda column: abs(column - self._column))
        gap = counted(abs(nearest - self._column), "column")
        ours = [name for name in self._cited("strength", "quality", "terrain") if self._is_ours(name)]
        check = f" These rest on our reconstruction, so check them first: {', '.join(ours)}." if ours else ""
        return f"Column {nearest} is {gap} from the referee's, and no one shift or value explains that.{check}"

    def _is_ours(self, name: str) -> bool:
        return self._data.source(name) == "reconstructed"

    def _cell(self) -> Iterator[str]:
        column = self._column if self._stated.column is None else self._stated.column
        if self._row[column] != self._stated.result:
            yield (
                f"The referee's table has {self._row[column]} for a roll of {self._die} on column {column}, where "
                f"the players read {self._stated.result}. "
                + self._resting_on([f"crt die {self._die} column {column}"], "That cell rests")
            )
