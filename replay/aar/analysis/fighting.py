"""Story items for a game whose every move is in the log: captures, attacks that took no ground, and pockets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domain.view.story import DECISIVE, DETAIL, MAJOR, NOTABLE, Item
from replay.aar.analysis.chronicle import Battle, Chapter, Chronicle, Moment

UNFOUGHT = ("march", "retreat")
POCKET = 4
"""Fewer pieces than this newly without supply are no news."""


def interest(story: Chronicle, battle: Battle) -> float:
    """How much a reader would care, from 0 to about 10: for the place, the size of the fight, and the surprise."""
    clash = battle.clash
    likelihood = clash.chance / clash.out_of
    surprise = 1 - likelihood if clash.won else likelihood
    size = min(clash.attack, clash.defence) / story.usual_defence
    return 2 * story.worth(battle.target) + 3 * surprise + min(size, 2) + 2.5 * battle.took


def fighting(story: Chronicle) -> Iterator[Item]:
    """Follow the whole game's fighting. It also marks each battle with its ``attempt``, and whether it ``took``."""
    front = _Front(story)
    for turn in story.turns:
        yield from front.follow(turn)
        for seat in story.seats:
            yield from _pocket(story, turn, seat)


class _Front:
    def __init__(self, story: Chronicle) -> None:
        self.story = story
        self.sieges: defaultdict[str, list[Battle]] = defaultdict(list)
        """The attacks on each place since it last changed hands."""
        self.held = {(seat, area) for area, seat in story.scenes[story.turns[0].opens].summary.control.items()}
        """Each seat, with each place that it has ever held."""

    def follow(self, turn: Chapter) -> Iterator[Item]:
        battles = {battle.position: battle for battle in turn.battles}
        fruitless: defaultdict[tuple[str, str], list[Battle]] = defaultdict(list)
        latest = move = None
        for moment in turn.moments:
            caption = moment.caption
            if battle := battles.get(moment.position):
                latest = battle
                self.sieges[battle.target].append(battle)
                battle.attempt = sum(one.seat == battle.seat for one in self.sieges[battle.target])
                fruitless[battle.seat, battle.target].append(battle)
            elif caption.kind in ("move", "retreat") and not caption.quiet:
                move = moment
            elif caption.kind == "control" and moment.seat and not caption.headline:
                for area in caption.areas:
                    tried = fruitless.pop((moment.seat, area), [])
                    how, decider = self._way_in(moment.seat, area, move, latest, tried)
                    if how == "counter-attack" and decider:
                        fruitless[decider.seat, decider.target][-1:] = []
                    elif tried and not decider:
                        yield self._attack(tried)
                    entered = move.caption.pieces if move else ()
                    yield self._capture(moment, moment.seat, area, how, decider, entered)
        yield from (self._attack(run) for run in fruitless.values() if run)

    def _way_in(
        self, seat: str, area: str, move: Moment | None, latest: Battle | None, tried: Sequence[Battle]
    ) -> tuple[str, Battle | None]:
        """How a place was entered, and the combat that opened it, if one did."""
        victory = tried[-1] if tried and tried[-1].clash.won else None
        arrow = move.caption.arrows[0] if move and move.caption.arrows else None
        if not arrow:
            return "drop", None
        if arrow.kind != "advance":
            return ("vacated", victory) if victory else ("retreat" if arrow.kind == "retreat" else "march", None)
        if move and move.caption.headline and self.story.areas[arrow.path[0]].off_map:
            return "landing", victory
        if latest and latest.seat != seat and latest.origin == area:
            return "counter-attack", latest
        return ("attack" if victory.clash.roll else "overrun", victory) if victory else ("march", None)

    def _capture(
        self, moment: Moment, seat: str, area: str, how: str, battle: Battle | None, entered: Sequence[str]
    ) -> Item:
        story, again = self.story, (seat, area) in self.held
        self.held.add((seat, area))
        siege = [one.position for one in self.sieges.pop(area, ()) if one.seat == seat]
        item = Item("capture", [moment.position], seat=seat, weight=DETAIL, areas=[area], how=how, again=again)
        if battle:
            clash, countered = battle.clash, how == "counter-attack"
            battle.took = not countered
            item = replace(
                item,
                positions=[*([battle.position] if countered else siege), moment.position],
                weight=_weight(interest(story, battle) + 4 * countered),
                pieces=clash.attackers if how in ("attack", "overrun", "vacated") else entered,
                amount=0 if countered else len(siege),
                chance=(clash.alike if countered else clash.chance, clash.out_of),
                clash=clash,
            )
        elif how == "drop":
            item = replace(item, weight=NOTABLE, pieces=entered)
        side, place = story.side(seat), story.place(area)
        if how == "landing":
            return replace(item, weight=DECISIVE, headline=f"{side} landed at {place}", chosen=not battle)
        if worth := story.worth(area):
            headline = f"{side} {'retook' if again else 'took'} {place}"
            return replace(item, weight=MAJOR + worth, headline=headline, chosen=not battle)
        return item

    def _attack(self, run: Sequence[Battle]) -> Item:
        story, last = self.story, run[-1]
        since = story.turns[-1].moments if last.position >= story.turns[-1].first else None
        over = since is None or any(
            one.position > last.position and one.caption.kind in ("phase", "attack") for one in since
        )
        how = "pending" if not over else "beaten" if last.clash.won else "held"
        weight = _weight(max(interest(story, one) for one in run) + len(run) - 1)
        return Item(
            "attack",
            [one.position for one in run],
            seat=last.seat,
            weight=weight,
            areas=[last.target],
            pieces=last.clash.attackers,
            amount=len(run),
            how=how,
            clash=last.clash,
        )


def _weight(of_interest: float) -> float:
    """A fight's weight in the story. An ordinary one is told if there is room, and is never major."""
    return min(1 + of_interest / 2, MAJOR - 0.1)


def _cut_off(story: Chronicle, seat: str, position: int) -> Mapping[str, Sequence[str]]:
    """A seat's pieces that have no supply, with where the line of each is cut."""
    supply, counters = story.scenes[position].supply, story.board.counters
    return {one: line.cut_at for one, line in sorted(supply.items()) if counters[one].seat == seat and not line.holds}


def _pocket(story: Chronicle, turn: Chapter, seat: str) -> Iterator[Item]:
    cut = _cut_off(story, seat, turn.closes)
    if len(cut) - len(_cut_off(story, seat, turn.opens)) < POCKET:
        return
    army = sum(story.board.counters[piece].seat == seat for piece in story.scenes[turn.closes].supply)
    breaks = Counter(area for areas in cut.values() for area in areas).most_common(1)
    most = 2 * len(cut) > army
    yield Item(
        "pocket",
        [turn.closes],
        seat=seat,
        weight=MAJOR if most else MAJOR - 1,
        areas=[area for area, count in breaks if 2 * count > len(cut)],
        pieces=list(cut),
        amount=len(cut),
        how="army" * most,
    )
