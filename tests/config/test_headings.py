"""An owner's table: each heading that loads can be looked up, and any other is refused."""

import pytest

from config.errors import DataError
from config.games import load_data
from domain.tableside.tables import cell
from tests.support.paths import EXAMPLES
from workers.importers.detect import read_source

EXAMPLE = EXAMPLES / "red-beach-one.txt"


def table(name, text):
    return load_data("red-beach-one", {f"{name}.csv": text.encode()})["tables"][name]


@pytest.mark.parametrize(
    ("heading", "rolls"),
    [
        *((heading, [5, 6]) for heading in ("5,6", "5, 6", "5/6", "5 or 6", "5 AND 6", "5;6", "5 & 6", "5 to 6")),
        ("2, 3, or 12", [2, 3, 12]),
        ("2-3 or 11+", [2, 3, 11, 12]),
        ("3 or less, 12 or more", [2, 3, 12]),
        ("<=2 or >=12", [2, 12]),
        ("07", [7]),
    ],
)
def test_a_row_answers_the_rolls_that_its_heading_names(heading, rolls):
    crt = table("crt", f'roll,1:1\n"{heading}",D')
    assert [roll for roll in range(2, 13) if cell(crt, str(roll), "1:1")] == rolls


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        *(
            ("crt", f"roll,1:1\n{heading},D", "row 2, column roll: Found .* a number from 2 to 12")
            for heading in ("five", "6-2", "5.6", "5 or", "5/x", "56", "1", ">5")
        ),
        ("crt", "roll,1:1\n2-6,D\n3/4,R", "row 3, column roll: Other rows cover all of 3/4"),
        ("crt", "roll,1-1\n2,D", "row 1, column 2: Found '1-1'; expected odds"),
        ("crt", "roll,3:2\n2,D", "row 1, column 2: Found '3:2'; expected odds"),
        ("fire-value", "firer,fort\ntanks,2", "row 2, column firer: .* Did you mean tank"),
        ("fort-fire", "resistance,multiplier\nhigh,2", "row 2, column resistance: Found 'high'"),
    ],
)
def test_a_heading_that_could_never_match_is_refused(name, text, message):
    with pytest.raises(DataError, match=message):
        table(name, text)


def test_a_row_of_two_rolls_answers_in_play():
    lines = EXAMPLE.read_bytes().splitlines(keepends=True)[:66]
    crt = b'roll,0:1,1:1\n"5,6",-,D\n7/8,R,1\n9 or 10,1,2\n'
    log = read_source(b"".join(lines), {"crt.csv": crt}).whole().entries
    [fire] = [entry.ruling for entry in log if entry.ruling and entry.ruling["kind"] == "fire"]
    assert (fire["values"]["roll"], fire["values"]["result"]) == (5, "-")
