"""What happened on an open table, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from domain.events import Fact
from domain.pieces import Verb
from domain.prose import capitalised, counted, listed, possessive
from domain.table import facts
from domain.table.facts import Acted, Deed, LogOpened, Ordered
from domain.table.state import State
from domain.view.captions import Arrow, Caption, Dice, Talk
from domain.view.surfaces import Change, Spot

MOST_NAMED = 3
"""The most names, places or clauses of one sort that a caption spells out. Beyond that it counts them."""

_PHRASES: dict[Verb, str] = {
    "move": "moves {}",
    "place": "places {}",
    "remove": "removes {}",
    "mask": "turns {} face down",
    "unmask": "turns {} face up",
    "rename": "changes {}",
    "mark": "changes the marks on {}",
    "rotate": "rotates {}",
    "change": "changes the face of {}",
    "restore": "restores {}",
    "flip": "flips {}",
    "draw": "draws {}",
    "play": "plays {}",
    "discard": "discards {}",
    "return": "shuffles {}",
}
_KINDS = {"move": "move", "place": "reinforcement", "restore": "reinforcement", "remove": "loss"}


def caption(fact: Fact[State]) -> Caption:
    match fact:
        case Acted():
            return _step(fact)
        case LogOpened():
            saved = f", saved on {fact.saved[:10]}" if fact.saved else ""
            return Caption(f"The file {fact.file} begins{saved}.", "chapter", chapter=fact.file, talk=fact.notes)
        case facts.Laid():
            return Caption("The table is set up.", "table", date=fact.turn or "", talk=list(map(Talk, fact.remarks)))
        case facts.RollCalled(roll):
            text = f"{roll.seat} calls for {roll.dice}d{roll.sides} for {roll.purpose}."
            return Caption(text, "admin", quiet=True, player=roll.seat)
        case facts.RollMade(roll, faces):
            shown = f"{' + '.join(map(str, faces))} = {sum(faces)}" if roll.dice > 1 else str(faces[0])
            name = f"{roll.dice}d{roll.sides} for {roll.purpose}"
            dice = Dice(roll.seat, name, roll.dice, roll.sides, faces, sum(faces), shown)
            return Caption(f"{roll.seat} rolls {name}: {shown}.", "roll", player=roll.seat, rolls=[dice])
        case facts.DrawCalled(draw=draw):
            text = f"{draw.seat} calls for {counted(fact.count, 'draw')} from {draw.pile}."
            return Caption(text, "admin", quiet=True, player=draw.seat)
        case facts.CardTaken(seat, pile):
            return Caption(f"{seat} draws from {pile} into its hand.", "admin", player=seat)
        case facts.CardSeen(_, card):
            return Caption(f"It is {card}.", "admin")
        case facts.HandsReturned():
            return Caption("Every hand goes back unseen, to be drawn afresh.", "admin")
        case facts.HandedOver(seat, to):
            return Caption(f"{seat} hands over to {to}.", "admin", player=seat)
        case facts.ResultGiven(seat, winner, agreed):
            result = f"a win for {winner}" if winner else "a draw"
            text = f"{seat} declares {result}, and the game is over." if agreed else f"{seat} proposes {result}."
            return Caption(text, "score", player=seat)
    raise TypeError(f"no words for {fact.name}")


def _step(step: Acted) -> Caption:
    kind, surfaces = _kind(step), Counter(spot.surface for spot in _ends(step.deeds, step.change))
    return Caption(
        _text(step),
        kind,
        pieces=list(dict.fromkeys(piece for deed in step.deeds for piece in deed.pieces)),
        arrows=list(_arrows(step)),
        quiet=kind == "admin" and not step.deeds and not step.talk,
        date=step.turn or "",
        player=step.player,
        talk=step.talk,
        rolls=step.rolls,
        undone_rolls=step.undone_rolls,
        surface=max(surfaces, key=surfaces.__getitem__, default=""),
    )


def _kind(step: Acted) -> str:
    verbs = {deed.verb for deed in step.deeds}
    kinds = [
        ("turn", step.turn),
        ("undo", step.undo),
        ("roll", step.rolls),
        ("phase", step.phase),
        *((kind, verb in verbs) for verb, kind in _KINDS.items()),
        ("admin", verbs or step.tracks),
        ("talk", any(line.player for line in step.talk)),
    ]
    return next((kind for kind, fits in kinds if fits), "admin")


def _text(step: Acted) -> str:
    who = step.player or ("The correction" if isinstance(step, Ordered) else "A player")
    clauses = [*_deed_clauses(step), *_track_clauses(step)]
    if step.undo:
        rolls = f", with the roll of {listed(roll.result for roll in step.undone_rolls)}" if step.undone_rolls else ""
        return f"{who} takes back a step{rolls}."
    sentences = [f"{roll.player or who} rolls {roll.name or 'the dice'}: {roll.result}." for roll in step.rolls]
    if clauses:
        sentences.append(f"{who} {'; '.join(clauses)}.")
    if begun := ", ".join(filter(None, [step.turn, step.phase])):
        sentences.append(f"{capitalised(begun)} begins.")
    return " ".join(sentences or map(_said, step.talk)) or "Nothing that can be seen changes."


def _said(line: Talk) -> str:
    return f"{line.player}: {line.text}" if line.player else line.text


def _track_clauses(step: Acted) -> list[str]:
    if len(step.tracks) > MOST_NAMED:
        return [f"sets {len(step.tracks)} tracks"]
    return [f"sets {listed(f'{name} to {value}' for name, value in step.tracks.items())}"] if step.tracks else []


def _deed_clauses(step: Acted) -> Iterator[str]:
    """One clause for each verb. A moved piece's new art or marks are left out, since many mark themselves."""
    moved = {piece for deed in step.deeds if deed.verb == "move" for piece in deed.pieces}
    by_verb = defaultdict[Verb, list[Deed]](list)
    for deed in step.deeds:
        if deed.verb not in ("change", "mark") or not moved.issuperset(deed.pieces):
            by_verb[deed.verb].append(deed)
    return (_clause(verb, deeds, step) for verb, deeds in by_verb.items())


def _clause(verb: Verb, deeds: Sequence[Deed], step: Acted) -> str:
    change = step.change
    pieces = [piece for deed in deeds for piece in deed.pieces]
    names = [f"{possessive(deed.owner)} {name}" if deed.owner else name for deed in deeds for name in deed.names]
    now = [change.faces[piece].name for piece in pieces] if verb in ("rename", "unmask") else names
    phrase = _PHRASES[verb].format(_named(now if verb == "unmask" else names))
    origins, ends = [deed.origin for deed in deeds if deed.origin], _ends(deeds, change)
    if verb == "move":
        return phrase + _route(origins, ends)
    if verb == "discard":
        return phrase
    if verb in ("draw", "return") and isinstance(step, Ordered):
        piles = listed(dict.fromkeys([*step.drawn.values(), *step.returned.values()]))
        return f"{phrase} {'from' if verb == 'draw' else 'back into'} {piles}"
    if verb == "mark" and len(marks := {listed(change.faces[piece].marks) for piece in pieces}) == 1:
        phrase = f"marks {_named(names)} as {mark}" if (mark := marks.pop()) else f"clears the marks on {_named(names)}"
    if verb == "rename" and len(pieces) == 1 and now[0]:
        phrase += f" to {now[0]}"
    where = _place(ends)
    return f"{phrase} {'from' if verb == 'remove' else 'at'} {where}" if where else phrase


def _named(names: Sequence[str]) -> str:
    """Each name once, with its number. For many names, like ``7 Armd, 51 Inf and 48 other pieces``."""
    known = [(name, number) for name, number in Counter(map(str.strip, names)).items() if name]
    shown = known if len(known) <= MOST_NAMED else known[: MOST_NAMED - 1]
    words = [name if number == 1 else f"{number} \N{MULTIPLICATION SIGN} {name}" for name, number in shown]
    if rest := len(names) - sum(number for _, number in shown):
        words.append(counted(rest, "other piece") if words else "a piece" if rest == 1 else f"{rest} pieces")
    return listed(words)


def _route(origins: Sequence[Spot], ends: Sequence[Spot]) -> str:
    crosses = len({spot.surface for spot in [*origins, *ends]}) > 1
    start, end = _place(origins, crosses), _place(ends, crosses)
    if not (start or end or crosses):
        return f" on {ends[0].surface}"
    if start == end:
        return start and f" within {start}"
    return (start and f" from {start}") + (end and f" to {end}")


def _place(spots: Iterable[Spot], with_surface: bool = False) -> str:
    """The name of the one place where all of ``spots`` are, or nothing if they have none."""
    names = {spot.place_name(with_surface) for spot in spots}
    return names.pop() if len(names) == 1 else ""


def _ends(deeds: Iterable[Deed], change: Change) -> list[Spot]:
    """Where each deed leaves its pieces, or for a removal where it found them."""
    return [spot for deed in deeds if (spot := change.spots.get(deed.pieces[0], deed.origin))]


def _arrows(step: Acted) -> Iterator[Arrow]:
    for deed in step.deeds:
        if deed.verb == "move" and (start := deed.origin):
            end = step.change.spots[deed.pieces[0]]
            if start.surface == end.surface:
                yield Arrow("move", (), end.surface, [(start.x, start.y), (end.x, end.y)])
