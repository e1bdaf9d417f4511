import json
from dataclasses import asdict, replace
from functools import reduce
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import pytest

from domain.games import GAMES
from domain.seating.disputes.facts import Rewound
from domain.view.scene import Scene
from replay.diagram.viewer_data import Looks
from replay.log.archive import Archive
from replay.log.codec import plain
from replay.projection.fold import WholeLog, match_at, walk
from replay.projection.stored_game import StoredGame
from replay.viewer.frames import merge_patch, replay_document
from replay.viewer.served import served_replay
from service.examples import example_archives
from tests.support.toy import Toy, ToyPresenter, play
from workers.engine.log_writer import LogWriter


@pytest.fixture(scope="module")
def examples():
    return dict(zip(("rulebook", "bots"), example_archives(), strict=True))


@pytest.fixture(scope="module")
def documents(examples):
    return {name: replay_document(archive) for name, archive in examples.items()}


def patched(target, patch):
    """RFC 7396, section 2."""
    if not isinstance(patch, dict):
        return patch
    merged = target if isinstance(target, dict) else {}
    merged = merged | {name: patched(merged.get(name), value) for name, value in patch.items()}
    return {name: value for name, value in merged.items() if value is not None}


def unpacked(document):
    """The frames without the numbers of parts: rulings as the log keeps them, and only whose looks have changed."""
    shapes = {"inputs": list, "modifiers": list, "readings": dict, "sources": dict}

    def whole(ruling):
        return {
            name: shapes[name](document["parts"][number] for number in value) if name in shapes else value
            for name, value in ruling.items()
        }

    return [
        frame | {"ruling": whole(frame.get("ruling", {})) or None, "looks": list(frame.get("looks", ()))}
        for frame in document["frames"]
    ]


def assert_folds_to_every_scene(document, archive):
    folded = {}
    for frame, (entry, _, match) in zip(document["frames"], walk(archive.entries), strict=True):
        folded = patched(folded, frame.get("patch", {}))
        scene = match.presenter.scene(match.state)
        summary = scene.summary
        assert {"result": None, "phase_seat": None, **folded} == {
            "turn": summary.turn,
            "turn_label": summary.turn_label,
            "phase": summary.phase,
            "phase_seat": summary.phase_seat,
            "phase_label": summary.phase_label,
            "pieces": {
                name: {"at": one.at, "marks": list(one.marks), "face": one.face, "strength": one.strength}
                for name, one in summary.pieces.items()
            },
            "control": summary.control,
            "tracks": summary.tracks,
            "result": summary.result and {name: value for name, value in asdict(summary.result).items() if value},
            "seat_tracks": plain(summary.seat_tracks),
            "victory": summary.victory,
            **({"outcome": match.edition.game.about.glossary.outcome(summary.result)} if summary.result else {}),
            "sides": {},
            "score": scene.score,
            "panels": scene.panels,
            "series": scene.series,
            "supply": {name: plain(line) for name, line in scene.supply.items()},
        }, entry.position


@pytest.mark.parametrize("name", ["rulebook", "bots"])
def test_the_frames_fold_to_the_scene_at_every_position(examples, documents, name):
    assert_folds_to_every_scene(documents[name], examples[name])


def test_the_frames_follow_a_rewind(examples):
    entries = examples["rulebook"].entries
    log_writer = LogWriter(match_at(WholeLog(entries), len(entries)), entries[-1].hash, earlier=lambda: entries)
    log_writer.note(Rewound(to=2, by=["umpire"], remedy="rewind"))
    archive = Archive.of([*entries, *log_writer.entries])
    document = replay_document(archive)
    assert document["frames"][-1]["patch"]["pieces"]["US-7"] == {"at": "62", "marks": []}
    assert_folds_to_every_scene(document, archive)
    assert document["dropped"] == replay_document(archive, len(entries))["dropped"] == [[3, len(entries)]]
    assert "dropped" not in replay_document(examples["rulebook"])


def test_a_roll_and_its_combat_are_caused_by_the_attack(documents):
    frames = documents["rulebook"]["frames"]
    assert frames[8]["order"].startswith("attack")
    assert [frame["cause"] for frame in frames[8:11]] == [9, 9, 9]
    assert "cause" not in frames[1]


def test_ranges_join_up_and_an_opening_document_needs_no_other(examples, documents):
    game, whole = CountingStore(examples["bots"].entries).game(()), documents["bots"]
    assert unpacked(json.loads(served_replay(game, 300, 350))) == unpacked(whole)[300:350]
    opening = json.loads(served_replay(game, 0, around=500))
    assert [opening[name] for name in ("after", "position", "last")] == [480, 520, whole["position"]]
    assert opening["board"] == whole["board"]
    assert opening["frames"][0]["patch"].keys() >= {"turn", "pieces", "control"}
    scenes = [
        reduce(patched, (one.get("patch", {}) for one in some), {})
        for some in (opening["frames"], whole["frames"][:520])
    ]
    assert scenes[0] == scenes[1]


def test_markup_in_a_counters_label_stays_text(examples):
    board = match_at(WholeLog(examples["rulebook"].entries), 2).presenter.board()
    board, parts = replace(board, counters={"US-7": replace(board.counters["US-7"], label="<b>&")}), []
    Looks(board, parts.append).changed({}, {"US-7": {"at": "62"}})
    shapes = [fromstring(f"<g>{part}</g>") for part in parts if isinstance(part, str)]
    assert "<b>&" in ["".join(shape.itertext()) for shape in shapes]


def test_a_patch_holds_only_what_changed():
    before = {"same": 1, "gone": 1, "deep": {"same": [1], "list": [1, 2], "gone": 0}}
    after = {"same": 1, "new": 0, "deep": {"same": [1], "list": []}}
    assert merge_patch(before, after) == {"gone": None, "new": 0, "deep": {"list": [], "gone": None}}


def test_after_gives_just_the_later_frames_and_no_board(examples, documents):
    whole = documents["rulebook"]
    for after in range(1, whole["position"] + 3):
        later = replay_document(examples["rulebook"], after)
        assert (unpacked(later), later["position"]) == (unpacked(whole)[after:], whole["position"])
        assert "board" not in later


def test_the_frames_carry_every_ruling_whole(examples, documents):
    rulings = [frame["ruling"] for frame in unpacked(documents["bots"])]
    assert rulings == [entry.ruling for entry in examples["bots"].entries]


def test_a_note_points_at_the_frame_of_its_order(documents):
    document = documents["rulebook"]
    signature, note, *_ = document["commentary"]
    assert (signature["kind"], note["name"]) == ("signature", "A language model")
    assert note["data"]["text"] == "An infiltration, so the division tires."
    assert document["frames"][note["at"] - 1]["order"] == "move US-7 58"


def test_a_whole_game_is_well_under_two_megabytes(documents):
    assert len(json.dumps(documents["bots"], separators=(",", ":"), ensure_ascii=False).encode()) < 1_500_000


def test_a_frame_names_its_author_and_the_type_of_a_fact_of_the_table(documents):
    attack, roll, combat = documents["rulebook"]["frames"][8:11]
    assert [(frame["author"], frame.get("type")) for frame in (attack, roll)] == [("SU", None), ("dice", "rolled")]
    assert "type" not in combat


class CountingStore:
    """The part of a store that a replay reads. It counts the entries that it hands out."""

    def __init__(self, entries):
        self.log, self.comments, self.snapshots, self.read = entries, [], {}, 0

    def game(self, seats, position=None):
        row = {"read_only": False, "id": "game", "instance": "", "kind": "game", "title": "Toy"}
        return StoredGame(self, SimpleNamespace(**row, position=position or len(self.log)), seats)

    def entries(self, game, after, upto):
        self.read += len(self.log[after:upto])
        return self.log[after:upto]

    def lengths(self, game):
        return len(self.log), len(self.comments)

    def lines(self, *span):
        return [entry.line() for entry in self.entries(*span)]

    def commentary(self, game, after=0):
        return self.comments[after:]

    def receipts(self, game):
        return []

    def snapshot(self, game, name):
        return self.snapshots.get(name)

    def keep_snapshots(self, game, made):
        self.snapshots |= made


def test_later_frames_are_served_without_reading_the_whole_log(examples, documents):
    store, last = CountingStore(examples["bots"].entries), documents["bots"]["position"]
    store.game(()).match()
    store.read = 0
    assert unpacked(json.loads(served_replay(store.game(()), last - 5))) == unpacked(documents["bots"])[-5:]
    assert store.read < 120


def test_a_repeated_request_reads_no_entry_but_sees_new_comments_and_new_moves(examples):
    store = CountingStore(examples["rulebook"].entries)
    first = json.loads(served_replay(store.game((), 10), 0))
    store.read, store.comments = 0, examples["rulebook"].commentary[:1]
    second = json.loads(served_replay(store.game((), 10), 0))
    assert [remark["data"] for remark in second["commentary"]] == [store.comments[0].data]
    assert second | {"commentary": [], "comments": 0} == first
    assert store.read == 0
    assert len(json.loads(served_replay(store.game((), 11), 0))["frames"]) == 11


def test_one_seats_replay_is_never_served_to_another(monkeypatch):
    monkeypatch.setitem(GAMES, "toy", Toy())
    monkeypatch.setattr(
        ToyPresenter, "scene", lambda _, state: Scene(Toy().summary(state), {"chits": "".join(state.chits)})
    )
    store = CountingStore(play("hide").entries)
    views = [served_replay(store.game(seats), 0) for seats in (["A"], ["B"], (), ["A"])]
    assert [b'"chits":"A"' in view for view in views] == [True, False, False, True]
