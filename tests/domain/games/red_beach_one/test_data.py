import pytest

from config.errors import DataError
from config.games import bundled_files, load_data
from domain.games.red_beach_one import RED_BEACH_ONE
from tests.domain.games.red_beach_one.island import MISS, ashore, files
from tests.domain.tableside.table import Table


def load(name, text):
    return load_data("red-beach-one", {name: text.encode()})


def test_nothing_is_bundled():
    data = load_data("red-beach-one")
    assert not any([data["hexes"], data["units"], data["values"], *data["tables"].values()])


def test_the_blank_files_for_an_owner_change_nothing():
    assert load_data("red-beach-one", bundled_files("red-beach-one")) == load_data("red-beach-one")


def test_with_an_owners_files_nothing_is_asked_and_each_value_is_cited():
    table = ashore({"3214": "E/2 T-1"}).do("activate 3214", "attack 3215", "fire", MISS, MISS)
    assert table.state.known == {}
    sources = table.rulings("fire")[-1].sources
    assert {"units E/2 strength", "hexes 3215 fort", "crt row 2 column 5:1"} <= set(sources)
    assert set(sources.values()) == {"owner"}


def test_odds_beyond_the_owners_last_column_use_it():
    table = Table(RED_BEACH_ONE, files=files() | {"crt.csv": "roll,1:1,2:1\n2-12,-,3"})
    table.play("load T-1 in red-1 lcvp 1\nend\nunopposed\nland T-1 at 3216\nactivate 3216\nattack 3215\nfire\nfirst US")
    assert table.play(MISS).rulings("fire")[0].values["result"] == "3"


def test_a_spreadsheets_hexes_and_letter_case_are_read():
    data = load("hexes.csv", "\ufeffHex;Terrain;Fort\r\n915;Beach;\r\n3215;CLEAR;3\r\n")
    assert data["hexes"] == {"0915": {"terrain": "beach", "fort": None}, "3215": {"terrain": "clear", "fort": 3}}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("hexes.csv", "hex,terrain\n32155,clear", "a hex's number"),
        ("hexes.csv", "hex,terrain,fort\n3215,sea,3", "stands on land"),
        ("units.csv", "unit,type,strength,steps\nE/2,infantry,4,4", "needs its battalion"),
        ("units.csv", "unit,type,battalion,strength,steps\nE/2,infantry,02-Feb,4,4", "formatted as text"),
        ("units.csv", "unit,type,strength\nT-1,tank,4", "number of steps"),
        ("units.csv", "unit,type,strength\nHQ-9,HQ,1", "HQs are named"),
        ("units.csv", "unit,type,strength,steps\nHQ-2,tank,1,2", "HQs are named"),
        ("values.csv", "name,value\nturns,9", "'game turns'"),
        ("crt.csv", "roll,1:1\n2,X", "steps, then D"),
    ],
)
def test_a_fault_in_an_owners_file_is_named(name, text, message):
    with pytest.raises(DataError, match=message):
        load(name, text)
