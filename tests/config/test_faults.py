import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from config.errors import DataError
from config.games import bundled_files, load_data

FILES = bundled_files("coree1950")
UNIT_HEADER = "unit,type,size,strength,quality,reduced_strength,reduced_quality,armour,flags\n"


def refusal(overlay):
    with pytest.raises(DataError) as caught:
        load_data("coree1950", {name: text.encode() for name, text in overlay.items()})
    return caught.value


def geojson(*rings, zone=54):
    features = [{"id": zone, "geometry": {"type": "Polygon", "coordinates": [ring]}} for ring in rings]
    return json.dumps({"features": features})


TRIANGLE = [[127, 38], [128, 38], [128, 39]]


@pytest.mark.parametrize(
    ("name", "text", "row", "column", "words"),
    [
        ("zones.csv", "zone,terrain\n54,4", 2, "terrain", "from 1 to 3"),
        ("zones.csv", "Title\n\nzone,terrain\n54,", 4, "terrain", "Found nothing"),
        ("zones.csv", "zone,terrain\n54,1.5", 2, "terrain", "whole number"),
        ("zones.csv", "zone,terrain\n97,1", 2, "zone", "a zone from 1 to 96"),
        ("zones.csv", "zone,terrain\n#REF!,1", 2, "zone", "#REF!"),
        ("zones.csv", "zone,lon\n54,NaN", 2, "lon", "degrees from 120 to 135"),
        ("zones.csv", "zone,lon\n54,127,5", 2, "", "under no heading"),
        ("zones.csv", "zone,landing\n54,yes", 2, "landing", "no coast"),
        ("zones.csv", "zone,terrain\n54,1\n054,2", 3, "zone", "Row 2 already gives 54"),
        ("zones.csv", "zone,terain\n54,1", 1, "2", "terrain"),
        ("zones.csv", "zone,terrain,Terrain\n54,1,2", 1, "terrain", "twice"),
        ("zones.csv", 'zone,terrain,notes\n54,1,"hilly\n55,3,', 2, "", "never closes"),
        ("zones.csv", "54,Hwachon,north", None, "", "Begin the file with: zone,name,"),
        ("zones.csv", "54,3\nzone,terrain", 1, "", "above the header"),
        ("zones.csv", "zone\n54", None, "", "names no value"),
        ("zones.csv", "", None, "", "header"),
        ("borders.csv", "a,b,road\n1,1,no", 2, "b", "itself"),
        ("borders.csv", "a,b,road\n1,2,no\n2,1,yes", 3, "a", "already gives 1-2"),
        ("borders.csv", "a,b,road\n1,2,maybe", 2, "road", "yes or no"),
        ("borders.csv", "a,b\n1,2", None, "", "expected any of road"),
        ("borders.csv", "a,b,road\n1,2,yes", None, "", "every border"),
        ("units.csv", "unit,reduced_strength\nNK-1,0", 2, "reduced_strength", "1 or more"),
        ("units.csv", "unit,reduced_strength\nNK-1,12", 2, "reduced_strength", "11 or less"),
        ("units.csv", "unit,type\nNK-1,hq", 2, "type", "as a combat unit"),
        ("units.csv", "unit,type\nNK-HQ-I,infantry", 2, "type", "as an HQ"),
        ("units.csv", "unit,strength\nNK-HQ-I,3", 2, "strength", "empty cell"),
        ("units.csv", "unit,type\nNK-105,mecanised", 2, "type", "Did you mean mechanised?"),
        ("units.csv", "unit,strength\nFR-1,3", 2, "unit", "NK, CH, SK, US, UN"),
        ("units.csv", "unit,strength\nSK-Intr58,3", 2, "unit", "that the rules make"),
        ("units.csv", "unit,strength\nUS-1Marr,3", 2, "unit", "Did you mean US-1Mar?"),
        ("units.csv", UNIT_HEADER + "UN-FR,infantry,battalion,2,5,1,4,no,0", 2, "flags", "1 or 2"),
        ("crt.csv", "die,3\n2,XX", 2, "3", "CA, EC, EN, RE, DE"),
        ("crt.csv", "die,3\n7,CA", 2, "die", "from 1 to 6"),
        ("events.csv", "roll,affects\n9,US-9Mar", 2, "affects", "a unit of units.csv"),
        ("events.csv", "roll,attack\n10,1", 2, "affects", "someone to affect"),
        ("events.csv", "roll,op\n7,1", 2, "seat", "NO or SU"),
        ("intrinsic.csv", "zone,strength\n59,2", 2, "zone", "58, 60, 63, 67, 72 and 80"),
        ("incomplete.csv", "unit\nUS-HQ-I", 2, "unit", "combat unit"),
        ("perimeter.csv", "zone\n86", None, "", "Pusan (96) is missing"),
        ("zones.geojson", '{\n"features": [}', 2, "14", "not JSON"),
        ("zones.geojson", "[]", None, "", "FeatureCollection"),
        ("zones.geojson", geojson(TRIANGLE, zone=97), None, "", "Feature 1: Found '97'"),
        ("zones.geojson", geojson(TRIANGLE, TRIANGLE), None, "", "Feature 2: Zone 54 is drawn twice"),
        ("zones.geojson", geojson([[38, 127], *TRIANGLE]), None, "", "[longitude, latitude]"),
        ("zones.geojson", geojson([[127, float("nan")], *TRIANGLE]), None, "", "NaN"),
    ],
)
def test_a_fault_gives_its_place_and_what_would_be_accepted(name, text, row, column, words):
    (fault,) = refusal({name: text}).faults
    assert (fault.file, fault.row, fault.column) == (name, row, column)
    assert words in fault.message


def test_every_fault_of_every_file_is_reported_at_once():
    error = refusal({"zones.csv": "zone,terrain,coast\n1,0,sea\n2,x,no", "intrinsic.csv": "zone,strength\n58,9"})
    assert sorted(str(error).splitlines()) == [
        "intrinsic.csv, row 2, column strength: Found '9'; expected a whole number from 2 to 3.",
        "zones.csv, row 2, column coast: Found 'sea'; expected yes or no.",
        "zones.csv, row 2, column terrain: Found '0'; expected a whole number from 1 to 3.",
        "zones.csv, row 3, column terrain: Found 'x'; expected a whole number from 1 to 3.",
    ]


def test_an_island_of_zones_is_named():
    rows = [row.split(",") for row in FILES["borders.csv"].decode().splitlines()]
    kept = [",".join(row) for row in rows if (row[0] in ("1", "2")) == (row[1] in ("1", "2"))]
    assert "rest of the map: 1, 2." in str(refusal({"borders.csv": "\n".join(kept)}))


@pytest.mark.slow
@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    st.sampled_from(sorted(FILES)), st.integers(0, 400), st.integers(0, 9), st.text('",;\n-.019e[]{}:x\0é', max_size=5)
)
def test_a_damaged_file_is_refused_or_gives_plain_json(name, start, length, noise):
    raw = FILES[name][:start] + noise.encode() + FILES[name][start + length :]
    with suppress(DataError):
        data = load_data("coree1950", {name: raw})
        assert json.loads(json.dumps(data, allow_nan=False)) == data
