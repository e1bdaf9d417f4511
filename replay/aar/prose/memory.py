"""What the reader has been told so far, so that a place's capture or a unit's return is never left unexplained."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from domain.prose import listed
from domain.view.story import Item
from replay.aar.analysis.chronicle import Chronicle

ECHELONS = ("", "I", "II", "III", "X", "XX", "XXX", "XXXX")


class Memory:
    def __init__(self, story: Chronicle, items: Iterable[Item]) -> None:
        self._board = story.board
        self._captures: defaultdict[str, list[Item]] = defaultdict(list)
        self._returns: defaultdict[str, list[Item]] = defaultdict(list)
        for item in items:
            if item.kind == "capture" and not item.words:
                self._captures[item.areas[0]].append(item)
            elif item.kind == "arrival" and item.how == "rebuilt":
                self._returns[item.pieces[0]].append(item)
        self._named: dict[str, int] = {}
        """For each place, the position at which it was last named."""
        self._explained: set[int] = set()

    def missed(self, area: str, position: int) -> list[Item]:
        """The captures of a place between its last mention and ``position``."""
        since = self._named.get(area, position)
        return [one for one in self._captures[area] if since < one.position < position]

    def mention(self, area: str, position: int) -> None:
        self._named[area] = max(position, self._named.get(area, 0))

    def is_news(self, arrival: Item) -> bool:
        """Whether the reader has yet to hear of a unit's return."""
        return id(arrival) not in self._explained

    def explain(self, returns: Iterable[Item]) -> None:
        self._explained.update(map(id, returns))

    def bury(self, losses: Iterable[Item]) -> None:
        """The reader now takes these units for lost, so any later return is news again."""
        for loss in losses:
            self._explained -= {id(one) for one in self._returns[loss.pieces[0]] if one.position > loss.position}

    def returns(self, piece: str, position: int) -> list[Item]:
        return [one for one in self._returns[piece] if one.position < position]

    def name(self, piece: str, rebuilt: bool = False) -> str:
        name = self._board.names.get(piece, piece)
        return f"the rebuilt {name.removeprefix('the ')}" if rebuilt else name

    def principals(self, pieces: Sequence[str]) -> list[str]:
        """The largest formations of a force. The rest are their attachments."""
        sizes = {piece: self._board.counters[piece].size for piece in pieces}
        ranks = {piece: ECHELONS.index(size) if size in ECHELONS else 0 for piece, size in sizes.items()}
        return [piece for piece in pieces if ranks[piece] == max(ranks.values())]

    def force(self, pieces: Sequence[str], position: int) -> tuple[str, list[Item]]:
        """A force by name, and the returns that the name explains by calling a unit rebuilt."""
        news = {piece: list(filter(self.is_news, self.returns(piece, position))) for piece in pieces}
        returns = [one for ones in news.values() for one in ones]
        self.explain(returns)
        return together(self.name(piece, bool(news[piece])) for piece in pieces), returns


def together(names: Iterable[str]) -> str:
    """List units, with those that differ only in their number as one: ``the NK 1st and 6th Divisions``."""
    families: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        *army, number, formation = name.split() if name.count(" ") > 1 else ("", name)
        families[(" ".join(army), formation) if number[:1].isdigit() else (name, "")].append(number)
    return listed(
        f"{army} {listed(sorted(numbers, key=lambda one: (len(one), one)))} {formation}"
        + "s" * (len(numbers) > 1 and not formation.endswith("s"))
        if formation
        else army
        for (army, formation), numbers in families.items()
    )
