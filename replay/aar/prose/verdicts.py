"""Words for how the game ended, and for whether each turning point was a choice or luck."""

from collections.abc import Iterator

from domain.prose import Voice, listed, number, ordinal, possessive, spelled_count
from domain.view.scene import Result
from domain.view.story import Item
from replay.aar.analysis.chronicle import Chronicle
from replay.aar.planning.turning_points import TurningPoint
from replay.aar.prose.fights import chances
from replay.aar.prose.wording import Sentence, one

CHOSEN = (
    "that was {whose} choice, and no die came into it",
    "no roll was needed: it was {whose} own decision",
    "it was {whose} choice, with nothing left to luck",
)
CERTAIN = (
    "this was choice, not luck: no roll could have gone against it",
    "luck had no part, since {who} had made it certain before the roll",
    "it was {whose} choice alone, for every face of the die would have done",
)
SURE_FIGHT = (
    "this was choice more than luck: no roll could have lost the fight",
    "it was {whose} choice, of a fight that every face of the die would win",
)
WORN_DOWN = (
    "it was choice more than luck: {who} had already won there without getting in, and {prospect}",
    "{who} chose to press on after a victory that took no ground, and {prospect}",
)
LIKELY = (
    "it owed more to choice than to luck, at {chances}",
    "with {chances}, this was a sound choice and needed little luck",
    "the odds were with it, at {chances}, so it was mostly choice",
)
PERSISTENT = (
    "it was choice more than luck: the {nth} attack had {chances}, and {who} had kept on trying",
    "{who} chose to go on until the luck came, with {chances} at the {nth} try",
)
EVEN = (
    "it was a toss-up at {chances}, and luck decided it",
    "at {chances}, luck could as well have gone the other way",
    "luck settled an even bet, at {chances}",
)
WELL_THROWN = (
    "luck may have played a part: the roll was {thrown}, and only {throws} would be as good",
    "it may have been luck, since only {throws} would match or better the roll of {thrown}",
    "the dice were kind, with {thrown} ({throws} would do as well), so luck may have had a hand",
)
PLAINLY_THROWN = (
    "it was more choice than luck: the roll was only {thrown}, and {throws} would be no worse",
    "it took no luck to speak of, since {throws} would equal or beat the roll of {thrown}",
    "choice counted for more than the roll of {thrown}, which {throws} would equal or beat",
)
MIDDLING = (
    "the roll of {thrown} was no great luck: {throws} would be as good",
    "neither luck nor choice can claim it: {throws} would do as well as the middling roll of {thrown}",
)
DECLARED = "that is only how the dice fell: the referee was not told what was needed"
LUCKY = (
    "that was luck, with only {chances}",
    "luck did it, against the odds, at {chances}",
    "it took luck: the odds gave {chances}",
)
KEPT = ("{side} held {place} {until}", "{place} stayed in {side}'s hands {until}", "{place} was {side}'s {until}")
TIDE = (
    "over the turns just before, {side} had {before}; from then to {until} it {after}",
    "{side} had lately {before}, and from then to {until} it {after}",
)
PERSISTENCE = 3


def result_words(story: Chronicle, result: Result) -> str:
    """Who won and how, as a clause. A win that has no name of its own is told in the game's words."""
    outcome = story.match.edition.game.about.glossary.outcome(result).removesuffix(".")
    if not result.winner:
        return outcome
    victory, winner, player = story.match.summary().victory, story.side(result.winner), story.player(result.winner)
    named = player and player != winner
    if how := one(victory) if victory else "by resignation" if result.kind == "resignation" else "":
        return f"{f'{player}, playing {winner},' if named else winner} won {how}"
    return f"{outcome} ({player} played {winner})" if named else outcome


def judged(story: Chronicle, point: TurningPoint, voice: Voice) -> Iterator[Sentence]:
    """Whether a turning point was a choice or luck, and then what came of it."""
    cause = point.cause
    who = story.player(cause.seat or "") or story.side(cause.seat or "") or "a player"
    if ways := _ways(cause, _won_before(story, cause)):
        odds = cause.chance and chances(*cause.chance)
        sure = cause.chance and cause.chance[0] == cause.chance[1]
        prospect = "could not lose the last fight" if sure else f"had {odds} of winning again"
        throws = cause.chance and f"{spelled_count(cause.chance[0], 'throw')} in {number(cause.chance[1])}"
        parts = {"chances": odds, "nth": ordinal(cause.amount), "throws": throws, "thrown": cause.thrown}
        yield Sentence(voice.say(ways, who=who, whose=possessive(who), prospect=prospect, **parts), [cause])
    if cause.thrown is not None and voice.once(DECLARED):
        yield Sentence(DECLARED, [cause])
    if cause.effect:
        yield Sentence(cause.effect, [cause])
    if tide := [item for item in point.effects if item.kind == "ground"]:
        before, after = (_ground(story, item) for item in tide)
        until = story.turn_at(tide[1].position).when
        side = story.side(cause.seat or "")
        after = after.replace("lost", "lost only")
        yield Sentence(voice.say(TIDE, side=side, before=before, after=after, until=until), tide)
    for item in point.effects:
        side, when = story.side(item.seat or ""), story.turn_at(item.position).when
        if item.kind == "tenure":
            yield Sentence(_tenure(story, item, voice), [item])
        elif item.kind == "pocket":
            yield Sentence(f"in {when} {number(item.amount)} of {side}'s units were out of supply", [item])


def _won_before(story: Chronicle, cause: Item) -> bool:
    """Whether an earlier attack on the place won and did not take it. The odds are of a win, which is not a capture."""
    attacks = [one for one in story.battles if one.position in cause.positions]
    return any(one.clash.won for one in attacks[:-1])


def _ways(cause: Item, won_before: bool) -> tuple[str, ...]:
    if not cause.chance:
        return CHOSEN if cause.chosen else ()
    throws, out_of = cause.chance
    if not throws:  # The players stated a result that no roll gives.
        return ()
    if cause.thrown is not None:
        return PLAINLY_THROWN if 2 * throws > out_of else MIDDLING if 3 * throws > out_of else WELL_THROWN
    if won_before and 2 * throws > out_of:
        return WORN_DOWN
    if throws == out_of:
        return SURE_FIGHT if cause.clash else CERTAIN
    if 2 * throws > out_of:
        return LIKELY
    if cause.clash and cause.amount >= PERSISTENCE:
        return PERSISTENT
    return EVEN if 2 * throws == out_of else LUCKY


def _ground(story: Chronicle, item: Item) -> str:
    if not item.amount:
        return "made no headway"
    return f"{'lost' if item.amount < 0 else 'gained'} {spelled_count(abs(item.amount), story.board.area_noun)}"


def _tenure(story: Chronicle, item: Item, voice: Voice) -> str:
    until = f"until {story.turn_at(item.position).when}" if item.how == "lost" else "from then on"
    place, *partners = map(story.place, item.areas)
    text = voice.say(KEPT, side=story.side(item.seat or ""), place=place, until=until)
    shared = f" together with {listed(partners)}" * bool(partners)
    return text + f", and it earned {spelled_count(item.amount, 'point')}{shared}" * bool(item.amount)
