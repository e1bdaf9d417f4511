"""The ruling sheet, and the assumptions that an answer rests on."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.app import create_app
from service.cli import main
from workers.commands.handler import InlineDispatcher

NO_HQ = """Game: coree1950
[position]
turn O1
phase SU combat
air S2
54: NK-27
59: US-2, UN-8/CW
63: US-HQ-IX
[play]
SU attack 59 54
roll 1
"""
TAEGU = """Game: coree1950
Title: The Taegu retreat
[position]
turn A2
phase NO combat
initiative 4
air S1
op NO 1
Songju: NK-4 14-4, NK-105 10-4, NK-12arm, NK-HQ-I
Taegu: US-1Cav fatigued, US-70/1Cav, SK-1 reduced
Pusan: US-HQ-I, SK-HQ-I
[play]
NO attack Songju Taegu op
roll 4 gave RE
SU hold
"""
DISPUTED = (
    TAEGU
    + """NO challenge 6 because an RE obliges <script>alert(1)</script> a retreat
SU answer 1 because Taegu is inside the perimeter
umpire stand for 1 because 9.6 excepts it
"""
)
ILLEGAL = NO_HQ.replace("59 54\nroll 1", "59 54 op")
OPEN_TABLE = """Game: open-table
Sides: Central, Allies
[play]
Central place GE 1 at Aachen
Central say Through Belgium, then.
Central roll 1d6 for the attack
roll 5
Central move GE 1 to Liège {Too far?}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, record, *options):
        Path("game.txt").write_text(record)
        return CliRunner().invoke(main, [command, "game.txt", *options], catch_exceptions=False)

    return run


def words(text):
    return " ".join(text.split())


def pages_of(pdf):
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    return [words(page) for page in text.split("\f")[:-1]]


def test_the_audit_says_first_that_a_missing_hq_decides_the_result(run):
    done = run("audit", NO_HQ)
    said = words(done.output)
    assert done.exit_code == 0
    assert said.index("the result is EN, not RE. If so, type: supplied NO") < said.index("Turn O1")


def test_typing_the_line_settles_the_assumption(run):
    sheet = json.loads(run("ruling", NO_HQ.replace("air S2", "air S2\nsupplied NO"), "--json").output)
    assert (sheet["judged"], sheet["stated"]) == ({"result": "EN", "column": 12}, None)
    assert "supplied NO" not in [one["line"] for one in sheet["assumptions"]]
    assert {one["matters"] for one in sheet["assumptions"]} == {True, False}


def test_a_long_record_is_tried_only_so_far_and_says_so(run, monkeypatch):
    monkeypatch.setattr("replay.audit.assumptions.MOST_STEPS", 1)
    assert "Play from position 4 on was not tried." in words(run("audit", NO_HQ).output)


def test_the_pdf_is_one_page_with_the_claims_as_typed_and_the_verdict(run):
    assert run("ruling", DISPUTED, "--claim", 'X=#panic("x")', "-o", "sheet.pdf").exit_code == 0
    (page,) = pages_of(Path("sheet.pdf").read_bytes())
    for part in ("<script>alert(1)</script>", '#panic("x")', "Taegu is inside", "'SU hold' is legal", "9.6 excepts it"):
        assert part in page


def test_long_claims_still_give_one_page_that_says_what_was_cut(run):
    claims = [word for seat in range(12) for word in ("--claim", f"S{seat}={'청군 WWW ' * 900}")]
    run("ruling", DISPUTED, *claims, "--question", "W" * 3000, "-o", "sheet.pdf")
    (page,) = pages_of(Path("sheet.pdf").read_bytes())
    assert "Cut to fit one page" in page
    assert "9.6 excepts it" in page


def test_the_html_has_two_maps_and_runs_nothing(run):
    run("ruling", DISPUTED, "-o", "sheet.HTML")
    page = Path("sheet.HTML").read_text()
    assert (page.count("<svg"), "&lt;script&gt;" in page, "<script" in page) == (2, True, False)


def test_a_stated_result_is_set_beside_the_referees_and_the_hash_is_in_the_chain(run):
    sheet = json.loads(run("ruling", DISPUTED, "--json").output)
    assert (sheet["stated"]["result"], sheet["judged"]) == ("RE", {"result": "EN", "column": 5})
    assert "reconstructed" in [one["kind"] for one in sheet["assumptions"] if one["matters"]]
    assert run("verify", DISPUTED, "--head", sheet["hash"]).exit_code == 0


def test_an_illegal_order_is_a_ruling_and_what_would_make_it_legal_is_said(run):
    done = run("ruling", ILLEGAL, "--claim", "SU=I had an OP\nTHE VERDICT")
    assert done.exit_code == 1
    assert "is illegal: rule 8.1 C refuses it." in words(done.output)
    assert "is legal. If so, type: op SU 1" in words(done.output)
    assert done.output.count("\nTHE VERDICT") == 1


def test_an_order_that_the_referees_own_result_forbids_says_how_to_state_the_tables(run):
    assert "write 'roll 4 gave RESULT'" in words(run("ruling", TAEGU.replace(" gave RE", "")).output)


def test_an_open_table_gets_evidence_and_no_judgment(run):
    sheet = json.loads(run("ruling", OPEN_TABLE, "--json").output)
    assert (sheet["legal"], sheet["judged"], sheet["assumptions"]) == (None, None, [])
    assert [one["stacks"] for one in sheet["maps"]] == [["Aachen: GE 1"], ["Liège: GE 1"]]
    assert [len(section["rows"]) for section in sheet["sections"]] == [2, 1, 1, 1]


def test_explain_tells_of_the_dispute_and_writes_no_html_as_a_pdf(run):
    assert "9.6 excepts it" in words(run("explain", DISPUTED, "--at", "6").output)
    assert "9.6 excepts it" in run("explain", DISPUTED, "--at", "6", "-o", "-").output
    assert run("explain", DISPUTED, "-o", "x.pdf").exit_code == 2
    assert not Path("x.pdf").exists()


@pytest.mark.parametrize("options", ["--dispute 2", "--at 99", "-o x.doc", "--claim SU", "--dispute 1 --at 5"])
def test_what_cannot_be_ruled_on_is_refused(run, options):
    assert run("ruling", DISPUTED, *options.split()).exit_code == 2


def test_the_routes_rule_on_a_record_and_on_a_stored_game(store):
    client = create_app(store, InlineDispatcher(store)).test_client()
    sheet = client.post("/api/v1/rulings", json={"record": ILLEGAL, "claims": {"SU": "I may"}}).json
    assert (sheet["legal"], sheet["claims"]) == (False, [{"who": "SU", "text": "I may"}])
    assert client.post("/api/v1/rulings", json={"record": "Game: none"}).status_code == 422
    game = client.post("/api/v1/games", json={"game": "coree1950"}).json
    path = f"/api/v1/games/{game['id']}/ruling"
    assert client.get(path).status_code == 401
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game['spectator']}"
    page = client.get(path, query_string={"format": "text", "order": "SU end"})
    assert (page.mimetype, "is illegal" in page.text) == ("text/plain", True)
    assert client.get(path, query_string={"seat": "NO"}).status_code == 403
