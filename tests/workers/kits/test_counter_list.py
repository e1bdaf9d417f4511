import pytest

from config.errors import DataError
from workers.kits.counter_list import read_counters
from workers.kits.design import CounterDesign

SIDES = ("Central", "Allies")


def test_a_list_is_read_as_a_spreadsheet_saves_it():
    text = "Our counters;;\r\nName;SIDE;Color;Front;Count;Notes\r\nLiège;allies;Light Blue;5\u20133;2,0;forts\r\n;;\r\n"
    wanted = CounterDesign("Liège", "Allies", "#add8e6", front="5-3", count=2)
    assert read_counters("list.csv", text.encode("utf-16"), SIDES) == [wanted]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("name,side\nGE 1,Centrl", "row 2, column side: .* Did you mean Central"),
        ("name,front\nGE 1,05-Mar", "row 2, column front: .* made a date of it"),
        ("name,front\nGE 1,5/3/2003", "made a date of it"),
        ("name,colour\nGE 1,feldgrau", "column colour: Found 'feldgrau'"),
        ("name,front\nGuards, 1st,5-3", "row 2: Found '5-3' under no heading"),
        ("GE 1,Central\nname,side\nGE 2,Central", "row 1: This counter stands above the header"),
        ("name,count\nFort,2\nTotal,2", "row 3: This seems to be a sum"),
        ("name,side", "no counter under the header"),
    ],
)
def test_a_fault_names_its_row_and_column(rows, words):
    with pytest.raises(DataError, match=f"list.csv.*{words}"):
        read_counters("list.csv", rows.encode(), SIDES)
