import json

import pytest

from config.errors import DataError
from config.games import Difference, bundled_files, differences, load_data, read_overlay

BUNDLED = load_data("coree1950")
FILES = bundled_files("coree1950")
TRIANGLE = [[127.0, 38.0], [128.0, 38.0], [128.0, 39.0], [127.0, 38.0]]


def laid_over(name, content):
    return load_data("coree1950", {name: content.encode() if isinstance(content, str) else content})


def owned(data):
    return {name for name, source in data["sources"].items() if source == "owner"}


def test_the_bundled_files_laid_over_themselves_change_nothing():
    assert load_data("coree1950", FILES) == BUNDLED


def test_a_partial_file_changes_only_its_own_cells():
    data = laid_over("zones.csv", "zone,terrain\n54,3\n")
    assert data["zones"] == BUNDLED["zones"] | {"54": BUNDLED["zones"]["54"] | {"terrain": 3}}


@pytest.mark.parametrize(
    ("name", "text", "changed"),
    [
        ("zones.csv", "zone,terrain\n54,3\n55,2", {"zone 54 terrain"}),
        ("units.csv", "unit,strength\nus-1mar,20", {"unit US-1Mar strength"}),
        ("crt.csv", "die,12\n2,de", {"crt die 2 column 12"}),
        ("events.csv", "roll,op\n10,+2", {"event 10"}),
        ("events.csv", "roll,name\n7,Mauvais temps", {"event 7 name"}),
        ("intrinsic.csv", "zone,strength\n58,2", {"intrinsic 58"}),
        ("perimeter.csv", "zone\n96\n95", {"perimeter"}),
        (
            "incomplete.csv",
            "unit\nUS-24\nUS-25\nUS-1Cav\nUS-7\nUS-1Mar\nUS-3",
            {"incomplete UN-ON2", "incomplete US-3"},
        ),
    ],
)
def test_only_a_changed_value_becomes_the_owners(name, text, changed):
    assert owned(laid_over(name, text)) == changed


def test_an_owners_borders_replace_the_list():
    data = laid_over("borders.csv", FILES["borders.csv"].replace(b"54,59,yes", b"60,54,no"))
    assert [border for border in data["borders"] if border not in BUNDLED["borders"]] == [
        {"a": "54", "b": "60", "road": False}
    ]
    assert owned(data) == {"border 54-59", "road 54-59", "border 54-60"}


def test_an_owner_cannot_call_a_value_printed():
    data = laid_over("units.csv", "unit,strength,printed\nNK-3,11,strength")
    assert "unit NK-3 strength" not in data["sources"]


def test_a_new_reinforcement_may_be_added_and_named_in_other_files():
    units = FILES["units.csv"] + b"un-FR,infantry,battalion,2,5,1,4,no,2\n"
    data = load_data("coree1950", {"units.csv": units, "incomplete.csv": b"unit\nUN-fr"})
    assert (data["units"]["UN-FR"]["quality"], data["incomplete"]) == (5, ["UN-FR"])


def test_a_multipolygon_gives_the_outer_ring_of_each_part():
    hole = [[127.5, 38.1], [127.8, 38.1], [127.8, 38.3], [127.5, 38.1]]
    geometry = {"type": "MultiPolygon", "coordinates": [[TRIANGLE, hole], [TRIANGLE[:3]]]}
    feature = {"id": 0, "properties": {"zone": "07"}, "geometry": geometry}
    data = laid_over("zones.geojson", json.dumps({"features": [feature]}))
    assert data["outlines"] == BUNDLED["outlines"] | {"7": [TRIANGLE, TRIANGLE]}


@pytest.mark.parametrize(
    "raw",
    [
        "zone,name,coast,lon\n7,Séoul,yes,127.5".encode("utf-8-sig"),
        "sep=;\r\nZone;Name;Coast;Lon\r\n7;Séoul;VRAI;127,5\r\n;;;\r\n".encode("cp1252"),
        "zone\tname\tcoast\tlon\n7\tSéoul\tTRUE\t127.5".encode("utf-16"),
        'My map, 2nd edition\n\n,lon, "name" ,zone,coast,notes\n,127.50,Séoul ,07,Y,"a, b"'.encode(),
        "zone,name,coast,lon\n# checked\nzone,name,coast,lon\n7.0,Séoul,1,127.5,,".encode(),
        "zone,name,coast,lon,Remarks\n\uff17,Séoul,yes,1.275E+02,checked".encode(),
    ],
    ids=["BOM", "French Excel", "Unicode text", "title and notes", "comment and repeated header", "formats"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(raw):
    expected = BUNDLED["zones"]["7"] | {"name": "Séoul", "coast": True, "lon": 127.5}
    assert laid_over("Zones.CSV", raw)["zones"]["7"] == expected


def test_differences_put_printed_values_first():
    data = laid_over("zones.csv", "zone,terrain,landing\n1,2,yes\n54,3,no")
    assert differences("coree1950", data) == [
        Difference("zone 54 terrain", 2, 3, "printed"),
        Difference("zone 1 landing", False, True, "derived"),
        Difference("zone 1 terrain", 1, 2, "reconstructed"),
    ]


def test_differences_find_a_change_that_the_pinned_sources_do_not_admit():
    data = load_data("coree1950")
    data["crt"][0][0] = "DE"
    assert differences("coree1950", data) == [Difference("crt die 1 column 0", "CA", "DE", "printed")]


def test_pinned_data_of_another_form_is_an_error():
    with pytest.raises(DataError, match="does not have the form"):
        differences("coree1950", {"zones": []})


def test_a_folder_gives_its_data_and_not_its_notes_scans_or_backups(tmp_path):
    for name in ("units.csv", "units.xlsx", "units.csv.bak", "._units.csv", "notes.md", "zones.png", "README.txt"):
        (tmp_path / name).write_bytes(b"unit")
    assert read_overlay(tmp_path) == {"units.csv": b"unit"}


@pytest.mark.parametrize("name", ["unit.csv", "units.cvs", "units.xlsx", "units.csv.txt", "units (1).csv"])
def test_a_misnamed_file_is_not_passed_over(tmp_path, name):
    (tmp_path / name).write_bytes(FILES["units.csv"])
    with pytest.raises(DataError, match=r"Did you mean units\.csv\?"):
        load_data("coree1950", read_overlay(tmp_path))


@pytest.mark.parametrize(
    ("path", "cause"), [("", "holds no data file"), ("absent", "No such file"), ("notes.md", "This is a file")]
)
def test_a_folder_without_data_is_an_error(tmp_path, path, cause):
    (tmp_path / "notes.md").touch()
    with pytest.raises(DataError, match=cause):
        read_overlay(tmp_path / path)
