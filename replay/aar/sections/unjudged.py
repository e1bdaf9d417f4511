"""The matters of record in a game that no rules judged: its particulars, each player's dice, and the findings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from domain.prose import listed
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.prose.wording import prose
from replay.audit.findings import ORDINARY, TITLES, UNPROVED, review
from replay.document import Block, Items, Span, Table
from replay.log.entry import Entry
from replay.luck.ledger import Ledger
from replay.luck.player_words import kind_words, player_words
from replay.luck.words import proof_words, verdict
from replay.views.names import players_at

WIDEST_SPREAD = 12


def particulars(story: Chronicle, told: Chapter) -> dict[str, str]:
    ending = "Not recorded"
    if result := story.result(told):
        ending = story.match.edition.game.about.glossary.outcome(result)
    return {"Players": listed(players_at(story.match)) or "Not named", "Covers": told.name, "Result": ending}


def dice(luck: Ledger, told: Chapter, brief: bool) -> Iterator[Block]:
    if not luck.players:
        return
    thrown = [one.position for one in told.moments if one.caption.rolls or one.caption.kind == "roll"]
    yield prose("luck", [verdict(luck.fairness), proof_words(luck) if luck.rolls else UNPROVED], thrown)
    for number, (name, player) in enumerate(luck.players.items(), 1):
        yield prose(f"luck-{number}", [player_words(name, player), *map(kind_words, player.kinds)], thrown)
        for kind in player.kinds:
            if (spread := kind.totals or kind.faces) and not brief and len(spread) <= WIDEST_SPREAD:
                counts, fair = [str(one.count) for one in spread], [f"{one.expected:.1f}" for one in spread]
                yield Table(
                    [kind.dice, *(str(one.value) for one in spread)], [["Rolled", *counts], ["Expected", *fair]]
                )


def findings(log: Sequence[Entry], told: Chapter, listing: bool) -> Iterator[Block]:
    found = [one for one in review(log[: told.last]).findings if one.position >= told.first]
    if found:
        counts = [f"{title}: {count}." for title, count in Counter(TITLES[one.kind] for one in found).items()]
        yield prose("disputes", [*counts, ORDINARY], [one.position for one in found])
    if found and listing:
        yield Items([[Span(f"Position {one.position}. ", bold=True), Span(one.text)] for one in found])
