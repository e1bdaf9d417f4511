import json
import os
import subprocess
import sys
from importlib import import_module, resources
from pathlib import Path
from pkgutil import iter_modules

import click
import pytest
from click.testing import CliRunner

import service.cli
from service.cli import main

STAFFRIDE = Path(sys.executable).with_name("staffride")
EXAMPLE = (resources.files("examples") / "rulebook-example.txt").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STAFFRIDE_STORE", "sqlite:///store.sqlite3")
    write("game.txt", EXAMPLE)
    run("export game.txt --format archive -o game.jsonl")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def lines(name):
    return Path(name).read_text(encoding="utf-8").splitlines(keepends=True)


def events():
    return [line for line in lines("game.jsonl") if line.startswith('{"position"')]


def run(command, status=0):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def answer(command, status=0):
    return json.loads(run(f"{command} --json", status).stdout)


def combats(report):
    return [ruling for ruling in report["rulings"] if ruling["kind"] == "combat"]


@pytest.mark.parametrize("source", ["game.txt", "game.jsonl"])
def test_the_rulebook_example_is_ruled_as_printed(source):
    report = answer(f"audit {source}")
    names = ("attack", "defence", "base", "column", "die", "result")
    assert (report["ok"], report["error"]) == (True, None)
    assert [tuple(one["values"][name] for name in names) for one in combats(report)] == [
        (18, 6, 10, 12, 2, "RE"),
        (18, 3, None, None, None, "DE"),
        (13, 6, 8, 8, 2, "EN"),
    ]
    assert [{shift["reason"]: shift["by"] for shift in one["modifiers"]} for one in combats(report)] == [
        {"quality": 2, "air": 1, "armour": 1, "terrain": -2},
        {},
        {"quality": -1, "air": 1, "tactical support": 2, "terrain": -2},
    ]


def test_the_rulebook_example_ends_as_printed():
    state = answer("state game.txt")
    pieces = state["pieces"]
    assert pieces["US-7"] == {"at": "58", "marks": ["fatigued"]}
    assert [pieces[name]["at"] for name in ("US-2", "UN-8/CW", "NK-27")] == ["54", "59", "eliminated"]
    assert ["fatigued" in pieces[name]["marks"] for name in ("SK-2", "NK-1", "SK-1Mar")] == [True, True, False]
    assert state["tracks"]["op SU"] == 1


def test_an_altered_combat_table_changes_the_audit_of_an_archive_and_not_its_state():
    run("data coree1950 -o mine")
    (table,) = [path for path in Path("mine").glob("*.csv") if ",RE" in path.read_text(encoding="utf-8")]
    write(table, table.read_text(encoding="utf-8").replace(",RE", ",EN"))
    assert answer("state game.jsonl --data mine") == answer("state game.jsonl")
    first, overrun, last = combats(answer("audit game.jsonl --data mine", 1))
    assert {"position": first["position"], "what": "result", "recorded": "RE", "judged": "EN"} in first["differences"]
    assert overrun["differences"] == last["differences"] == []


@pytest.mark.parametrize(("order", "status"), [("SU attack 60 43", 1), ("SU dance", 2)])
def test_a_bad_record_still_gives_json_with_the_rulings_before_it(order, status):
    write("bad.txt", EXAMPLE.replace("SU attack 60 55", order))
    report = answer("audit bad.txt", status)
    line = next(number for number, text in enumerate(lines("bad.txt"), 1) if text.startswith(order))
    assert (report["ok"], report["error"]["line"], len(combats(report))) == (False, line, 2)


def test_a_missing_file_gives_json_too():
    assert "Cannot read" in answer("audit absent.txt", 2)["error"]["message"]


@pytest.mark.parametrize("command", ["verify", "audit", "state", "import", "export --format record -o -"])
def test_no_command_trusts_a_broken_chain(command):
    kept = lines("game.jsonl")
    write("gap.jsonl", "".join(kept[:5] + kept[6:]))
    assert "Position 5: " in run(f"{command} gap.jsonl", 1).stderr


def test_a_head_catches_a_cut_tail():
    head = json.loads(events()[-1])["hash"]
    write("cut.jsonl", "".join(lines("game.jsonl")[:1] + events()[:-1]))
    run("verify cut.jsonl")
    run(f"verify game.jsonl --head {head}")
    assert "tail was cut" in run(f"verify cut.jsonl --head {head}", 1).stderr


def test_files_create_no_store():
    for command in ("audit", "verify", "state"):
        run(f"{command} game.jsonl")
        run(f"{command} absent.jsonl", 2)
    assert sorted(os.listdir()) == ["game.jsonl", "game.txt"]


def test_an_imported_game_is_exported_as_the_same_bytes():
    game = run("import game.jsonl").stdout.strip()
    assert run(f"export {game} --format archive -o -").stdout_bytes == Path("game.jsonl").read_bytes()


@pytest.mark.slow
def test_a_bot_game_passes_the_audit():
    run("selfplay coree1950 --seed 1 --bot random --bot su=random -o bots.jsonl")
    assert run("audit bots.jsonl").stdout.splitlines()[-1].startswith("Verdict: the log agrees")


@pytest.mark.parametrize("output", ["absent/out.txt", ".", "game.txt"])
def test_an_output_that_cannot_be_written_is_refused_and_nothing_is_lost(output):
    assert output in run(f"export game.txt --format record -o {output}", 2).stderr
    assert (sorted(os.listdir()), "".join(lines("game.txt"))) == (["game.jsonl", "game.txt"], EXAMPLE)


def test_edited_data_is_not_overwritten_unasked():
    run("data coree1950 -o mine")
    edited = min(Path("mine").iterdir())
    write(edited, "my work")
    assert edited.name in run("data coree1950 -o mine", 2).stderr
    assert lines(edited) == ["my work"]


def test_rules_and_readings_are_listed():
    assert set(answer("rules coree1950")[0]) == {"rule", "summary", "status"}
    assert answer("readings coree1950")[0]["id"] in run("readings coree1950").stdout
    assert "Did you mean coree1950?" in run("rules core1950", 2).stderr


def test_a_file_cannot_put_control_characters_on_the_terminal():
    write("odd.jsonl", "".join(lines("game.jsonl")).replace('"game":"coree1950"}', '"game":"\\u001b]0;x\\u0007"}', 1))
    assert "\\x1b]0;x\\x07" in run("verify odd.jsonl", 2).stderr


@pytest.mark.parametrize("arguments", [["--help"], ["verify", "game.jsonl"]])
def test_the_light_commands_load_neither_flask_nor_plotly(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", STAFFRIDE, *arguments], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, loaded & {"click", "flask", "plotly"}) == (0, {"click"})


def test_the_list_of_commands_loads_none_of_them():
    done = subprocess.run([sys.executable, "-X", "importtime", STAFFRIDE, "--help"], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert {name for name in loaded if name.startswith(("domain", "replay", "service"))} == {"service", "service.cli"}


def test_the_list_of_commands_has_each_that_is_defined():
    modules = [import_module(f"service.cli.{found.name}") for found in iter_modules(service.cli.__path__)]
    defined = {one.name for module in modules for one in vars(module).values() if isinstance(one, click.Command)}
    assert defined == set(service.cli.COMMANDS)
    for name in defined:
        assert run(f"{name} --help").stdout.startswith(f"Usage: main {name} ")


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([STAFFRIDE, "audit", "game.txt"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
