import pytest
from marshmallow import Schema

from config.errors import DataError
from config.games import load_data
from config.games.tableside import Grid, Listing, TableSide
from config.readers.cells import Choice, Maybe, Name, Whole
from config.readers.merge import DataFiles


class Ship(Schema):
    speed = Whole(1, 40)
    tons = Maybe(Whole(1, 90_000))


GAME = TableSide(
    lists=[
        Listing("ports", "port", {"name": Name(), "size": Whole(1, 3)}),
        Listing("ships", "ship", Ship),
        Listing("reefs", "reef", replaces=True),
    ],
    tables=[Grid("fire"), Grid("storms", columns=["result"], cell=Choice(("calm", "gale")))],
)
BUNDLED = GAME.BLANKS | {
    "ports.csv": b"port,name,size,source,printed\nA,Alpha,1,derived,\nB,Bravo,2,reconstructed,name\n",
    "reefs.csv": b"reef,source\nR1,printed\n",
}
FIRE = "roll,1:1,2:1\n1,-,D\n2-4,D,1/R\n"
READ = {"1": {"1:1": "-", "2:1": "D"}, "2-4": {"1:1": "D", "2:1": "1/R"}}


def read(**files):
    data_files = DataFiles(BUNDLED, {f"{name}.csv": text.encode() for name, text in files.items()})
    data = GAME.read_tables(data_files)
    if data_files.faults:
        raise DataError(*data_files.faults)
    return data


def test_the_bundled_data_has_its_lists_and_empty_tables():
    assert read() == {
        "ports": {"A": {"name": "Alpha", "size": 1}, "B": {"name": "Bravo", "size": 2}},
        "ships": {},
        "reefs": {"R1": {}},
        "tables": {"fire": {}, "storms": {}},
    }


def test_the_files_that_are_written_out_read_back_unchanged():
    assert read(**{name.removesuffix(".csv"): raw.decode() for name, raw in BUNDLED.items()}) == read()


def test_a_source_is_the_rows_unless_the_cell_is_printed():
    assert GAME.bundled_sources(DataFiles(BUNDLED, {})) == {
        "ports A name": "derived",
        "ports A size": "derived",
        "ports B name": "printed",
        "reefs R1": "printed",
    }


def test_a_bundled_row_must_give_its_source():
    with pytest.raises(DataError, match="nothing as the source of R1"):
        GAME.bundled_sources(DataFiles(BUNDLED | {"reefs.csv": b"reef\nR1\n"}, {}))


def test_an_owner_changes_adds_and_replaces_rows():
    data = read(ports="Port;Size\nb;3", ships="My ships, 1942\nship,speed\nWasp,30", reefs="reef\nR2", fire=FIRE)
    assert data["ports"]["B"] == {"name": "Bravo", "size": 3}
    assert (data["ships"], data["reefs"]) == ({"Wasp": {"speed": 30, "tons": None}}, {"R2": {}})
    assert GAME.named_values(data)["table fire row 2-4"] == {"1:1": "D", "2:1": "1/R"}


@pytest.mark.parametrize(
    "text",
    [
        FIRE,
        FIRE.replace(",", ";"),
        FIRE.replace("roll", ""),
        FIRE.replace("roll", "2d6").replace(",", "\t"),
        "Fire, from my copy\n\n" + FIRE.replace("roll", "Die"),
        "sep=,\n" + FIRE.replace("\n1,", "\n1.0,").replace("2-4", "'2–4"),
        ",,,,\n,ROLL,1:1,2:1,Notes\n,1,-,D,smudged\n,,,,\n,2-4, D ,1/R,\n,5,,,\n",
    ],
)
def test_a_table_reads_alike_however_it_was_saved(text):
    assert read(fire=text)["tables"]["fire"] == READ


def test_known_headings_and_results_take_their_standard_spelling():
    assert read(storms="Roll,RESULT\n1,Gale")["tables"]["storms"] == {"1": {"result": "gale"}}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("fire", FIRE.replace("2-4", "4-Feb"), "row 3, column roll: Found '4-Feb', which a spreadsheet"),
        ("fire", FIRE.replace("2:1", "02:01:00"), "row 1, column 3: Found '02:01:00', which a spreadsheet"),
        ("fire", FIRE + "1,D,D", "row 4: Row 2 already gives 1"),
        ("fire", FIRE + "5,D,D,E", "row 4: Found 'E' under no heading"),
        ("fire", FIRE + "5;D;D", "row 4: This row is all in one cell"),
        ("fire", FIRE + '5,"D,D', "row 4: A quote"),
        ("fire", FIRE + ",D,D", "row 4, column roll: Found nothing"),
        ("fire", "0,-,-\n" + FIRE, "row 1: This data stands above the header"),
        ("fire", "1,-,D\n2,D,D", "No row is a header"),
        ("fire", "a,roll\nD,1", "row 1: The column 'roll' must be the first"),
        ("ships", "Wasp,30\nship,speed", "row 1: This data stands above the header"),
        ("fire", "roll,a,A\n1,-,-", "given twice"),
        ("storms", "roll,result\n1,gael", "row 2, column result: .* Did you mean gale"),
        ("storms", "roll,outcome\n1,gale", "expected one of result"),
        ("ships", "ship,speed\nWasp,30\nWASP,31", "Row 2 already gives Wasp"),
        ("ships", "ship;speed;tons\nWasp;30;14,000", "column tons: Found '14,000'"),
    ],
)
def test_a_fault_says_where_and_what(name, text, message):
    with pytest.raises(DataError, match=message):
        read(**{name: text})


def test_a_title_and_a_decomposed_accent_read_like_a_clean_file_where_a_game_has_its_own_kind_of_key():
    saved = "My supply sources,,\n,,\nname,lon,lat\nManp'o\N{COMBINING BREVE}jin,126.3,41.1\n"
    assert list(load_data("ocs-korea", {"supply.csv": saved.encode()})["supply"]) == ["Manp'ŏjin"]
