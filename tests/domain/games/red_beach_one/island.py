"""A made-up island and made-up tables, given as an owner's files so that a test has little to declare.

Row 14 is beach and row 13 sea. All else is cover, but for the errata's example and three forts of strength 3.
A table's result depends only on the roll, so a test picks its result with the names below.
"""

from functools import cache

from config.games import load_data
from domain.games.red_beach_one import RED_BEACH_ONE
from domain.waiting import Roll
from tests.domain.tableside.table import Table

MISS, STEP, D, R, STAR, TWO_STEPS, SIX_STEPS, ELEVEN = (
    f"roll {faces}" for faces in ("1 1", "1 2", "2 2", "2 3", "3 3", "4 4", "5 5", "5 6")
)
QUIET, ASSAULT, COORDINATED, OTHER = "roll 1", "roll 4", "roll 5", "roll 6"

FORTS = ("3215", "3618", "2418")
_SPECIAL = {"3416": "clear", "3516": "airfield", "3617": "clear"}
_GROUND = {
    f"{column}{row}": {13: "sea", 14: "beach"}.get(row, "cover") for column in range(22, 40) for row in range(13, 21)
} | _SPECIAL
_CRT = {"2": "-", "3": "1", "4": "D", "5": "R", "6": "*", "7": "-", "8": "2", "9": "1*", "10": "6", "11+": "-"}
COMPANIES = {"2/2": "EFG", "3/2": "IKL", "1/2": "ABC", "2/8": "EFG"}
VALUES = {
    "starting resistance": 100,
    "game turns": 5,
    "air strikes a turn": 2,
    "destroyers a turn": 2,
    "engineer platoons": 3,
    "dice for coastal": 1,
    "dice for tactical": 1,
    "dice for engineer-loss": 1,
    "line to a battalion HQ": 2,
    "line to a regimental HQ": 4,
    "modifier for 20 November": 0,
    "modifier for 21 November": -1,
    "modifier for 0 forts destroyed": 0,
    "modifier for 1 forts destroyed": -2,
}


def _csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def files(**changes):
    units = [
        *((f"{letter}/{bn[-1]}", "infantry", bn, 4, 4) for bn, letters in COMPANIES.items() for letter in letters),
        *((f"HQ-{formation}", "HQ", "", 1, "") for formation in ("2", "8", *COMPANIES)),
        *((name, "tank", "", 3, 2) for name in ("T-1", "T-2", "JT-1", "JT-2")),
        ("GUNS", "artillery", "", 2, 3),
    ]
    firers = {"infantry": 2, "tank": 3, "artillery": 3, "HQ": 2, "japanese-infantry": 1, "japanese-tank": 2}
    odds = [f"{ratio}:1" for ratio in range(10)]
    values = VALUES | {name.replace("_", " "): value for name, value in changes.items()}
    return {
        "hexes.csv": _csv("hex,terrain,fort", ((at, one, 3 if at in FORTS else "") for at, one in _GROUND.items())),
        "units.csv": _csv("unit,type,battalion,strength,steps", units),
        "values.csv": _csv("name,value", values.items()),
        "crt.csv": _csv(",".join(["roll", *odds]), ((roll, *[result] * len(odds)) for roll, result in _CRT.items())),
        "coastal.csv": "roll,A\n1,-\n2,1\n3,*\n4+,1*",
        "amtrac-loss.csv": "roll,lost\n2-7,0\n8-11,2\n12,9",
        "engineer-loss.csv": "roll,lost\n1-3,0\n4-5,1\n6,5",
        "tactical.csv": "roll,day,night\n<=3,none,none\n4,assault,assault\n5,coordinated,coordinated\n6,other,other",
        "fire-value.csv": _csv("firer,fort,troops", ((firer, value, value) for firer, value in firers.items())),
        "fort-fire.csv": "resistance,multiplier\n1-50,2\n51+,3",
    }


@cache
def _data(**changes):
    return load_data("red-beach-one", {name: text.encode() for name, text in files(**changes).items()})


class Island(Table):
    def __init__(self, *options, readings=None, **values):
        super().__init__(RED_BEACH_ONE, options=dict.fromkeys(options, "on"), readings=readings, data=_data(**values))

    def land(self, stacks):
        """Put stacks ashore unopposed, each from a box of its own, as ``{"3214": "E/2 HQ-2/2"}``."""
        for index, units in enumerate(stacks.values()):
            for unit in units.split():
                self.play(f"load {unit} in red-{index // 5 + 1} lcvp {index % 5 + 1}")
        self.play("end")
        for where, units in stacks.items():
            self.play("\n".join(["unopposed", *(f"land {unit} at {where}" for unit in units.split())]))
        return self

    def do(self, *lines):
        return self.play("\n".join(lines))

    def at(self, piece):
        return self.state.at(piece)

    def marks(self, piece):
        return list(self.state.pieces[piece].marks)

    def lost(self, unit):
        return self.state.units[unit].lost

    def fired(self, side):
        """The strength, the defence and the column of a side's last fire."""
        values = [one.values for one in self.rulings("fire") if one.values["side"] == side][-1]
        return values["attack"], values["defence"], values["column"]

    @property
    def checking(self):
        """Whether the game waits for a Tactical Impulse roll."""
        return isinstance(self.waiting, Roll) and "Tactical Impulse" in self.waiting.purpose

    @property
    def excuse(self):
        """The rule by which the last check was not made."""
        return self.rulings("no-check")[-1].rule

    def track(self, name):
        return self.match.summary().tracks[name]


def ashore(stacks, *options, **more):
    return Island(*options, **more).land(stacks)
