"""A store in which 0.3.0's ``open`` kept a game, with its log and its notes under the names of drafts."""

import json
import shutil
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from service.cli import main
from workers.commands.handler import InlineDispatcher

FOLDER = Path(__file__).parent / "0.3.0" / "opened"


def test_open_finds_its_game_again_and_the_old_address_still_reads_and_writes_its_notes(tmp_path, monkeypatch):
    address, file = json.loads((FOLDER / "address.json").read_text()), tmp_path / "games.sqlite3"
    shutil.copy(FOLDER / file.name, file)
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{file}")
    monkeypatch.setattr("service.server.serve", lambda host, port, ready: ready("http://here/"))
    opened = CliRunner().invoke(main, ["open", str(FOLDER / "game.txt"), "--no-browser"])
    assert f"/games/{address['id']}#token=" in opened.stdout
    with closing(SqliteStore(file)) as store:
        client = create_app(store, InlineDispatcher(store)).test_client()
        url, headers = f"/api/v1/games/{address['id']}/commentary", {"Authorization": f"Bearer {address['token']}"}
        client.post(url, json={"at": 6, "kind": "note", "data": {"text": "Note 6."}}, headers=headers)
        remarks = client.get(url, headers=headers).json["remarks"]
    notes = [remark["data"]["text"] for remark in remarks if remark["kind"] == "note"]
    assert notes == [f"Note {number}." for number in range(1, 7)]
