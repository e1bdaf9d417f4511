import hashlib
import json

import pytest

from config.errors import DataError
from config.games import bundled_files, load_data, versions
from config.games.coree1950 import named_values

DATA = load_data("coree1950")


def test_the_data_is_plain_json():
    assert json.loads(json.dumps(DATA, allow_nan=False)) == DATA


def test_each_of_the_96_zones_has_an_outline():
    assert list(DATA["zones"]) == list(DATA["outlines"]) == [str(zone) for zone in range(1, 97)]


def test_the_cities_stand_where_the_rules_put_them():
    names = [DATA["zones"][zone]["name"] for zone in ("28", "40", "57", "86", "96")]
    assert names == ["Pyongyang", "Wonsan", "Seoul", "Taegu", "Pusan"]


def test_a_border_names_its_lower_zone_first():
    assert all(int(border["a"]) < int(border["b"]) for border in DATA["borders"])


def test_an_hq_has_no_size_and_no_figures():
    figures = dict.fromkeys(("strength", "quality", "reduced_strength", "reduced_quality", "flags"), 0)
    assert DATA["units"]["NK-HQ-I"] == {"type": "hq", "size": "", "armour": False, **figures}


def test_the_first_row_of_the_combat_table_is_the_printed_one():
    assert DATA["crt"][0] == ["CA"] * 4 + ["EC"] * 6 + ["EN"] * 3 + ["RE"]


def test_the_combat_table_never_worsens_with_a_higher_die_or_column():
    ranks = [[["CA", "EC", "EN", "RE", "DE"].index(result) for result in row] for row in DATA["crt"]]
    assert (len(ranks), len(ranks[0])) == (6, 14)
    assert all(list(line) == sorted(line) for line in [*ranks, *zip(*ranks, strict=True)])


def test_the_printed_events_shift_combat_as_rule_5_2_says():
    shifts = {roll: (event["affects"], event["attack"], event["defence"]) for roll, event in DATA["events"].items()}
    assert [shifts[roll] for roll in "2346789"] == [
        ("CH", -1, 1),
        ("CH", -1, 1),
        ("UN", 1, -1),
        ("NK", 1, -1),
        ("all", -1, 0),
        ("SK", 1, -1),
        ("US-1Mar", 1, -1),
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("zone 54 terrain", "printed"),
        ("zone 53 terrain", None),
        ("border 54-59", "derived"),
        ("road 54-59", None),
        ("unit NK-1 reduced_strength", "printed"),
        ("unit NK-1 strength", None),
        ("crt die 2 column 12", "printed"),
        ("crt die 2 column 11", None),
        ("event 5", "derived"),
        ("event 10", None),
        ("incomplete US-7", "printed"),
    ],
)
def test_only_what_the_rules_give_has_a_source(name, source):
    assert DATA["sources"].get(name) == source


def test_every_source_names_a_value_or_the_one_border_known_to_be_absent():
    assert set(DATA["sources"]) - set(named_values(DATA)) == {"border 54-60"}


def test_a_caller_cannot_spoil_the_data_for_the_next():
    load_data("coree1950")["zones"]["54"]["terrain"] = 3
    assert load_data("coree1950")["zones"]["54"]["terrain"] == 2


def test_the_newest_version_is_the_default():
    assert DATA["version"] == versions("coree1950")[-1]


def test_version_1_never_changes():
    """Exported records name it, and replay only with the same values. Tune them in a new version."""
    text = json.dumps(load_data("coree1950", version="1"), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "84e05ae5443284b4"


@pytest.mark.parametrize("version", ["0", "", "../1"])
def test_an_unknown_version_is_refused_with_the_known_ones(version):
    with pytest.raises(DataError, match="this release has 1"):
        load_data("coree1950", version=version)


def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(DataError, match="there is data for coree1950"):
        load_data("chess")


def test_the_map_carries_its_credit_when_written_out():
    assert "Natural Earth" in json.loads(bundled_files("coree1950")["zones.geojson"])["credit"]
