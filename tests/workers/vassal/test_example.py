"""The generated game, imported as a user would, against what its script knows."""

import json
from collections import Counter

from click.testing import CliRunner

from examples.vassal import write_example
from service.cli import main


def test_the_example_imports_as_it_was_played(tmp_path):
    example = write_example(tmp_path / "game", logs=5, steps=100, pieces=12)

    def staffride(*words):
        done = CliRunner().invoke(main, words, env={"STAFFRIDE_STORE": f"sqlite:///{tmp_path / 'store.db'}"})
        assert done.exit_code == 0, done.output
        return done.stdout

    game = staffride("import", str(tmp_path / "game")).split()[0]
    state, audit, luck = (json.loads(staffride(command, game, "--json")) for command in ("state", "audit", "luck"))
    ends = {name: (piece["map"], piece["x"], piece["y"]) for name, piece in state["pieces"].items()}
    assert example.end.items() <= ends.items()
    assert (state["turn"] + " " + state["phase"]).split() == ["Turn", "3", "North"]
    assert {name: player["rolls"] for name, player in luck["players"].items()} == example.rolls
    assert Counter(finding["kind"] for finding in audit["findings"]) == {
        "changed-between-logs": 1,
        "abandoned-log": 1,
        "undone-roll": 2,
        "typed-roll": 1,
    }
    staffride("export", game, "--format", "archive", "-o", str(archive := tmp_path / "game.jsonl"))
    assert len(example.secret_cards) == 6
    assert [secret for secret in ("SECRET-", *example.secret_cards) if secret in archive.read_text("utf-8")] == []
