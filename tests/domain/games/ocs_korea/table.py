"""OCS Korea in memory, with shorthand for whole turns."""

from domain.games.ocs_korea import OCS_KOREA
from tests.domain.tableside.table import Table


def dice(total):
    return f"roll {total // 2} {total - total // 2}"


class Korea(Table):
    def __init__(self, *switches, options=None, **setup):
        super().__init__(OCS_KOREA, options=dict.fromkeys(switches, "on") | (options or {}), **setup)

    def throw(self, total):
        """The UN ends its step, and the Communist's dice show ``total``."""
        return self.play(f"end\n{dice(total)}")

    def idle(self, turns=1):
        for _ in range(turns):
            self.throw(2).play("end")
        return self

    def limited(self, total, sources, near=0, die=6):
        """A whole turn with a Limited."""
        return self.throw(total).play(f"protect {sources}\nnear {near}\nroll {die}\nend")

    def at(self, area):
        return sorted(self.state.pieces_at(area))

    @property
    def modifier(self):
        return self.sheet("Modifier")[-1][1]

    @property
    def in_force(self):
        return {rule for rule, _, since in self.sheet("Base rules") if since != "no"}

    @property
    def verbs(self):
        return {prompt.form.split()[0] for prompt in self.waiting.prompts}

    def last(self, kind):
        return self.rulings(kind)[-1].values
