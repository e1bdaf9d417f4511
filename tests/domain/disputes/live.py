"""A game that a server sees, with declared dice. Unlike a typed record, it never falls back on older rules."""

from domain.seating.state import Created
from replay.audit import audit
from tests.support.paths import EXAMPLES
from workers.engine.log_writer import LogWriter
from workers.importers.record import transcribe

COREE = "Game: coree1950\n[position]\n"
OCS = "Game: ocs-korea\n"


def example(name, last):
    """An example's head, and its lines up to the first that begins with ``last``."""
    head, _, play = (EXAMPLES / f"{name}.txt").read_text("utf-8").partition("[play]\n")
    lines = [text for line in play.splitlines() if (text := line.partition("{")[0].partition("#")[0].strip())]
    end = next(index for index, line in enumerate(lines) if line.startswith(last))
    return head, "\n".join(lines[: end + 1])


class LiveGame:
    def __init__(self, head, lines="", *, old_rules=False, **created):
        """``head`` is a record up to its ``[play]``."""
        first = transcribe(f"{head}[play]\n".encode()).archive.entries[0]
        self.log_writer = LogWriter.create(Created(**first.data | created), time="2030-01-01T00:00:00Z")
        self.log_writer.old_rules = old_rules
        self.match, self.log = self.log_writer.match, self.log_writer.entries
        self.play(lines)

    def play(self, lines):
        for line in lines.splitlines():
            self.log_writer.order(*((None, line) if line.startswith(("roll", "draw")) else line.split(" ", 1)))
        return self

    def audited(self):
        report = audit(self.log)
        assert (report.error, report.differences) == (None, [])
        return self

    def given(self, order):
        """The position at which it was last given."""
        return next(entry.position for entry in reversed(self.log) if entry.order == order)

    def last(self, kind):
        """The latest entry with a ruling of that kind."""
        return next(entry for entry in reversed(self.log) if entry.ruling and entry.ruling["kind"] == kind)

    @property
    def proposals(self):
        return len(self.match.seating.business.proposals)
