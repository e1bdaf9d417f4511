"""An audit in words, for a terminal or a forum post."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from domain.prose import capitalised, counted
from domain.view.glossary import is_numbered
from replay.audit.findings import ORDINARY, TITLES, UNPROVED, Review
from replay.audit.report import Audit, BusinessItem, Difference
from replay.views.failure import CHAIN
from replay.views.text import WIDTH, hanging, shown

MARGIN = " " * 17
"""Under a ruling's text, clear of its position and its rule."""
BAR = " " * 8 + "=" * (WIDTH - 8)
DROPPED = "[dropped] "
MOST_PIECES = 60


def audit_lines(audit: Audit) -> Iterator[str]:
    if audit.heading:
        yield audit.heading
    yield from _section("The result rests on what was assumed", (one.sentence for one in audit.assumed.mattering))
    if audit.assumed.items and audit.assumed.folded:
        yield from ("", *hanging("Assumed: ", audit.assumed.folded))
    if audit.review:
        yield from _review(audit.review)
    yield from _rulings(audit)
    yield from _section(
        "Dropped by a rewind or an undo", (f"{one.position}: {one.author} {one.order}" for one in audit.dropped)
    )
    yield from _section("Readings used", (f"{name} {meaning}" for name, meaning in audit.meanings.items()))
    yield from _section(
        "Played with values that are not the bundled ones",
        (f"{one.what}: {shown(one.pinned)}, in place of {shown(one.bundled)} ({one.source})" for one in audit.pinned),
    )
    yield from _section("Remarks", audit.remarks)
    yield from _section("Differences", (f"Position {one.position}, {_difference(one)}" for one in audit.differences))
    yield ""
    if mattering := len(audit.assumed.mattering):
        yield f"The result rests on {counted(mattering, 'assumption')}, listed first."
    yield f"Verdict: {_verdict(audit)}"


def phase_heading(turn_label: str, phase: str) -> str:
    heading = ", ".join(filter(None, [turn_label, phase])) or "before play"
    return capitalised(heading)


def _review(review: Review) -> Iterator[str]:
    yield from ("", "Logs")
    for log in review.logs:
        saved = f", saved {log.saved[:16].replace('T', ' ')}" if log.saved else ""
        copied = f"; {counted(log.copied, 'step')} repeated from another log, and counted once" if log.copied else ""
        yield from hanging(f"{log.first:>6} to {log.last:<6} ", f"{DROPPED * log.dropped}{log.file}{saved}{copied}")
    for kind, title in TITLES.items():
        if findings := [finding for finding in review.findings if finding.kind == kind]:
            yield from ("", title)
        for finding in findings:
            yield from hanging(f"{finding.position:>6}  ", DROPPED * finding.dropped + finding.text)
            for piece in finding.pieces[:MOST_PIECES]:
                yield from hanging(" " * 10, piece.text)
            if more := len(finding.pieces[MOST_PIECES:]):
                yield f"{' ' * 10}And {more} more, which --json lists."
    yield ""
    yield from hanging("", f"{ORDINARY} {UNPROVED}" if review.findings else f"There are no findings. {UNPROVED}")


def _rulings(audit: Audit) -> Iterator[str]:
    differences = defaultdict(list)
    for difference in audit.differences:
        differences[difference.position].append(difference)
    unchecked = set(audit.unchecked)
    heading = None
    business = deque(audit.business)
    for ruling in audit.rulings:
        while business and business[0].position < ruling["position"]:
            yield from _business(business.popleft())
        if heading != (heading := phase_heading(ruling["turn_label"], ruling["phase"])):
            yield from ("", heading)
        yield from _ruling(ruling)
        for difference in differences[ruling["position"]]:
            yield from hanging(f"{MARGIN}DIFFERS: ", _difference(difference))
        if ruling["position"] in unchecked:
            yield f"{MARGIN}Unchecked: it rests on a withheld secret."
    for item in business:
        yield from _business(item)


def _business(item: BusinessItem) -> list[str]:
    label = "VERDICT" if item.kind == "verdict" else item.kind
    lines = hanging(f"{item.position:>6}  {label:<8} ", DROPPED * item.dropped + item.text)
    return [BAR, *lines, BAR] if item.kind == "verdict" else lines


def _ruling(ruling: Mapping[str, Any]) -> Iterator[str]:
    yield from hanging(f"{ruling['position']:>6}  {ruling['rule']:<8} ", DROPPED * ruling["dropped"] + ruling["text"])
    for given in ruling["inputs"]:
        grounds = given["pieces"] or given["areas"]
        named = f"{given['name']} [{shown(grounds)}]" if grounds else given["name"]
        yield from hanging(f"{MARGIN}  ", f"{named}: {shown(given['value'])} ({given['rule']})")
    for modifier in ruling["modifiers"]:
        yield f"{MARGIN}  {modifier['by']:+} {modifier['reason']} ({modifier['rule']})"
    if lookups := ruling.get("lookups"):
        yield from hanging(f"{MARGIN}  ", " ".join([lookups["text"], *lookups["explanations"]]))
    if ruling["readings"]:
        yield from hanging(f"{MARGIN}  readings: ", ", ".join(map(" = ".join, ruling["readings"].items())))
    if ruling["reconstructed"]:
        yield from hanging(f"{MARGIN}  reconstructed: ", shown(ruling["reconstructed"]))
    if owned := [what for what, source in ruling["sources"].items() if source == "owner"]:
        yield from hanging(f"{MARGIN}  the owner's values: ", shown(owned))


def _difference(difference: Difference) -> str:
    recorded, judged = shown(difference.recorded), shown(difference.judged)
    if difference.what == "event":
        return f"in the log, but no order accounts for it: {recorded}"
    if difference.what == "next event":
        return f"the rules go on to an event that the log lacks: {judged}"
    return f"{difference.what}: recorded {recorded}; judged {judged}"


def _section(title: str, items: Iterable[str]) -> Iterator[str]:
    if lines := [line for item in items for line in _bulleted(item)]:
        yield from ("", title, *lines)


def _bulleted(item: str) -> list[str]:
    first, *rest = hanging("    ", item) or [""]
    return [f"  - {first.lstrip()}", *rest]


def _verdict(audit: Audit) -> str:
    judged = f"{counted(audit.steps, 'step')} judged again, with {counted(len(audit.rulings), 'ruling')}"
    if audit.review:
        files = {(log.file, log.saved) for log in audit.review.logs}  # A new line of play may hold one again.
        judged = f"{counted(len(files), 'log')} read, with {counted(len(audit.review.findings), 'finding')}"
    if verdicts := [one.position for one in audit.business if one.kind == "verdict"]:
        judged += f"; {counted(len(verdicts), 'verdict')} of the table, at {shown(verdicts)}"
    if audit.unchecked:
        judged += f"; {counted(len(audit.unchecked), 'event')} unchecked, for want of withheld secrets"
    if error := audit.error:
        where = f" at line {error.line}" if error.line else ""
        refused = f"rule {error.rule} refuses the order" if is_numbered(error.rule) else "the order is refused"
        what = "the input cannot be read" if error.unusable else refused
        return f"stopped{where}: {'the log is broken' if error.rule == CHAIN else what}. Before that, {judged}."
    if audit.differences:
        found = counted(len(audit.differences), "difference")
        return f"{found} from the rules, the first at position {audit.differences[0].position}. {judged}."
    if audit.review:
        return f"the chain holds since the import. {judged}."
    return f"the log agrees with the rules. {judged}."
