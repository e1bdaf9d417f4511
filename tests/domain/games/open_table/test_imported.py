"""An imported game with no rules, through the routes and the store."""

import pytest
from click.testing import CliRunner

from domain.errors import UnusableInput
from domain.games.open_table.presenter import OpenPresenter
from replay.log import archive_limits
from replay.log.archive_file import read_archive, write_archive
from replay.projection import stored_game
from replay.projection.fold import WholeLog, freeze, match_at, thaw
from replay.projection.untrusted import check
from service.app import create_app
from service.cli import main
from tests.support.open_table import Kept, hex_at
from workers.commands import limits
from workers.commands.handler import InlineDispatcher
from workers.commands.importing import import_archive


@pytest.fixture
def client(store):
    return create_app(store, InlineDispatcher(store)).test_client()


@pytest.fixture
def kept():
    table = Kept()
    table.act(spots={"p0": hex_at(7)}, removed=["p2"])
    table.roll("Bob", 3, 4)
    return table


@pytest.fixture
def url(store, kept):
    return f"/api/v1/games/{import_archive(store, kept.archive)}"


def test_the_state_gives_each_piece_its_name_and_point(client, url):
    state = client.get(url).json
    assert state["pieces"]["p0"] == {"at": "H7", "marks": [], "name": "Unit 0", "map": "Map", "x": 70, "y": 50}
    assert (list(state["pieces"]), state["sides"]) == (["p0", "p1"], {"Ann": "Blue", "Bob": ""})
    assert client.get(f"{url}?at=2").json["pieces"]["p2"]["at"] == "H2"
    assert client.get(f"{url}/terms").json["differences"] == []
    assert client.get(f"{url}/luck").json["players"]["Bob"]["rolls"] == 1


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/forks", {}, "takes no orders"),
        ("/resume", {}, "takes no orders"),
        ("/whatif", {"order": "end"}, "no rules here"),
        ("/rewind?remedy=rewind+2", None, "takes no orders"),
        ("/dossier", None, "no rules here"),
    ],
)
def test_what_needs_rules_or_seats_says_why_not(client, url, path, body, reason):
    answer = client.open(url + path, method="GET" if body is None else "POST", json=body)
    assert (answer.status_code // 100, reason in answer.json["detail"]) == (4, True)


def test_it_cannot_be_created(client):
    assert "needs a set-up" in client.post("/api/v1/games", json={"game": "open-table"}).json["detail"]


def test_a_check_builds_no_scene_for_a_step_and_refuses_a_piece_with_no_face(kept, monkeypatch):
    scenes, scene = [], OpenPresenter.scene
    monkeypatch.setattr(OpenPresenter, "scene", lambda *given: scenes.append(1) or scene(*given))
    check(kept.log)
    assert len(scenes) == 1
    kept.act(spots={"ghost": hex_at(1)})
    with pytest.raises(UnusableInput, match="Position 5: the piece 'ghost'"):
        check(kept.log)


def test_snapshots_are_seldom_and_give_the_same_states(store, monkeypatch):
    monkeypatch.setattr(stored_game, "SNAPSHOT_SURFACES_EVERY", 110)
    table = Kept()
    for step in range(230):
        table.act(spots={"p0": hex_at(step)})
    game = stored_game.StoredGame.open(store, import_archive(store, table.archive))
    assert [game.match(at).state.tabletop.spots["p0"].at for at in (232, 221, 110)] == ["H229", "H218", "H107"]
    assert [bool(store.snapshot(game.head.id, f"{at}:*")) for at in (100, 110, 220)] == [False, True, True]


def test_a_large_snapshot_is_compressed():
    match = match_at(WholeLog(Kept(1000).log), 2)
    frozen = freeze(match)
    assert len(frozen) < 30_000
    assert thaw(match.edition, frozen).state.tabletop.spots == match.state.tabletop.spots
    assert thaw(match.edition, frozen[:-9]) is None


def test_it_has_limits_of_its_own(kept, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_GAME", 2)
    monkeypatch.setattr(archive_limits, "REFEREED", archive_limits.Limits(10, 1, 10))
    limits.check_log(kept.log)
    archive_limits.check_size(raw := write_archive(kept.archive))
    assert read_archive(raw).entries == kept.log
    monkeypatch.setattr(limits, "LONGEST_TABLE", 3)
    with pytest.raises(UnusableInput, match="may have 3 events, and this would have 4"):
        limits.check_log(kept.log)


def test_a_table_whose_archive_could_not_be_read_back_is_refused(kept, monkeypatch):
    monkeypatch.setattr(limits, "ROOM_FOR_NOTES", archive_limits.OPEN_TABLE.size - 500)
    with pytest.raises(UnusableInput, match=r"Position 2: .* may take 500 bytes"):
        limits.check_log(kept.log)


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("state FILE", 0, "Players: Ann (Blue), Bob\n\nMap\n        H1: Unit 1\n        H7: Unit 0\n"),
        ("verify FILE", 0, "cannot be proved"),
        ("luck FILE", 0, "Bob made 1 roll that stands."),
        ("odds FILE end", 2, "no rules here"),
        ("explain FILE", 2, "no rules here"),
        ("export FILE --format record -o -", 2, "no typed record"),
        ("rules open-table", 0, "It has no rules."),
        ("data open-table -o FILE", 2, "no data"),
        ("selfplay open-table --seed 1 -o -", 2, "needs a set-up"),
    ],
)
def test_a_command_works_or_says_why_not(kept, tmp_path, command, status, words):
    (file := tmp_path / "game.jsonl").write_bytes(write_archive(kept.archive))
    result = CliRunner().invoke(main, [str(file) if word == "FILE" else word for word in command.split()])
    assert (result.exit_code, words in result.output) == (status, True), result.output
