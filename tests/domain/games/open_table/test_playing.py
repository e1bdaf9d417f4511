"""Orders at a live open table: pieces, dice, talk, the result, and disputes."""

import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest

from domain.errors import Refusal, UnusableInput
from domain.games.open_table.referee import VERBS
from domain.pieces.state import point_of
from domain.seating.disputes.motions import MOTIONS
from domain.table.kit import Counter, Kit
from domain.table.opening import check_kit
from domain.view.scene import Result
from replay.audit.auditor import audit
from replay.log.codec import plain
from replay.log.verify import verify
from replay.projection.fold import freeze, thaw
from replay.projection.untrusted import check_replayable
from tests.support.small_table import BLUE, KIT, RED, Table


def test_a_piece_snaps_to_the_grid_and_the_log_says_whose_it_is():
    table = Table()
    assert table.give(BLUE, "move guards to 262,131") == "Blue Army moves Red's Guards from 0101 to 0302."
    assert table.spot("Guards") == ("West", 250, 150, "0302", 1)
    assert table.spot("Scouts") == ("West", 50, 50, "0101", 0)
    assert table.match.awaited() == RED


def test_a_stack_and_other_pieces_move_as_one_event_that_names_only_them():
    table = Table()
    before = table.match.position
    events = table.match.decide(RED, 'move "Guards" to 0302').events
    assert table.match.caption(events[0].fact, None).pieces == ["Guards"]
    table.give(RED, 'move stack at 0101 to Liege; Men at Arms to 190,70 on "East"')
    assert table.match.position == before + 1
    assert [table.spot(piece) for piece in ("Guards", "Scouts", "Men at Arms")] == [
        ("East", 40, 40, "Liège", 0),
        ("East", 40, 40, "Liège", 1),
        ("East", 200, 60, "Aachen", 0),
    ]


def test_place_takes_counters_from_the_tray_and_makes_those_that_the_kit_lacks():
    table = Table()
    assert table.give(BLUE, "place Militia at 0202") == "Blue Army places Militia at 0202."
    table.give(BLUE, "place Militia at Reserve", "place Ships at Sea at 0404 for Red")
    assert [table.spot(one)[3] for one in ("Militia (1)", "Militia (2)", "Ships at Sea")] == ["0202", "Reserve", "0404"]
    assert table.match.state.owners["Ships at Sea"] == RED


def test_a_face_keeps_its_marks_and_angle_through_flipping_removing_and_restoring():
    table = Table()
    table.give(RED, "mark Guards as dug in", "rotate Guards by -60", "flip Guards, Scouts", "remove Guards")
    assert "Guards" not in table.match.state.tabletop.spots
    table.give(RED, "restore Guards")
    face = table.face("Guards")
    assert (face.images[0].text, face.marks, face.angle) == ("2-4", ["dug in"], 300)
    assert (table.spot("Guards")[3:], table.face("Scouts").marks) == (("0101", 1), ["flipped"])
    table.give(RED, "flip stack at 0101", "unmark Guards as Dug In")
    assert (table.face("Guards").images[0].text, table.face("Guards").marks, table.face("Scouts").marks) == (
        "4-4",
        [],
        [],
    )


def test_with_no_map_each_place_becomes_a_box():
    table = Table(Kit("Anything", [RED]))
    table.give(
        RED, "place A at Liège", "place B at Stratford on Avon", "move A to Aachen; B to aachen", "move A to LIEGE"
    )
    [boxes] = table.match.state.tabletop.surfaces.values()
    assert [layer.label for layer in boxes.layers] == ["Liège", "Stratford on Avon", "Aachen"]
    _, x, y, *_ = table.spot("B")
    table.give(RED, f"move A to {x + 30},{y - 20}")
    assert table.spot("A") == ("Boxes", x, y, "Aachen", 1)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("move Gaurds to 0202", "no piece called 'Gaurds' on the table. Did you mean Guards?"),
        ("move Guards to Achen", "no place called 'Achen'. Did you mean Aachen?"),
        ("move Guards to 9999", "Give a name like 0403, or a point"),
        ("move Guards to 700,20", "beyond the edge of West"),
        ("move Guards to 5,5 on Est", "no map called 'Est'. Did you mean"),
        ("move Militia to 0202", "2 pieces are called 'Militia'. Give the id of one, such as: 'Militia (1)' at tray"),
        ("move Guards to 0202; Guards to 0303", "names Guards twice"),
        ("move Guards", "Write: move PIECES to PLACE"),
        ("place Guards at 0202", "on the table already"),
        ("restore Guards", "is on the table"),
        ("rotate Guards by half", "Write: rotate PIECES by DEGREES"),
        ("roll 99d6 for luck", "up to 20 dice"),
        ("roll 2d6", "roll [NdS] for PURPOSE"),
        ("set VP to many", "whole number"),
        ("result Green wins", "The sides are Red and Blue Army"),
        ("draw 6 from Events", "only 5 left"),
        ("draw from Evnts", "Did you mean Events?"),
        ("discard Guards", "belongs to no cup or deck"),
        ("mvoe Guards to 0202", "Did you mean move"),
    ],
)
def test_a_bad_order_is_told_what_to_try(order, words):
    with pytest.raises(Refusal) as refused:
        Table().give(RED, order)
    assert words in str(refused.value)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"sides": ["A", "B", "C"]}, "one or two sides"),
        ({"sides": ["Umpire"]}, "another meaning"),
        ({"sides": ["Red", "RED"]}, "Both sides"),
        ({"counters": [Counter("X", side="Green")]}, "The sides are Red and Blue Army"),
        ({"counters": [Counter("X", at="Achen")]}, "Did you mean Aachen?"),
        ({"boxes": ["Dead", "dead"]}, "More than one box"),
    ],
)
def test_a_kit_that_cannot_be_laid_is_refused(change, words):
    with pytest.raises(UnusableInput) as refused:
        check_kit(replace(KIT, **change))
    assert words in str(refused.value)


def test_a_roll_logs_its_purpose_first_and_is_proved():
    table = Table()
    table.give(BLUE, "roll 3d10 for the fight for Liège")
    called, rolled, _ = table.log[-3:]
    assert called.data["roll"]["purpose"] == "the fight for Liège"
    assert (len(rolled.data["faces"]), rolled.data["sides"], bool(rolled.data["link"])) == (3, 10, True)
    assert verify(table.log).remarks == []


def test_a_declared_roll_holds_up_only_the_seat_that_owes_it():
    table = Table(dice="declared")
    table.give(RED, "roll 2d6 for the weather")
    table.give(BLUE, "move Men at Arms to 0303")
    for seat, order in [(BLUE, "roll 1 1"), (BLUE, "roll for luck"), (RED, "move Guards to 0202")]:
        with pytest.raises(Refusal):
            table.give(seat, order)
    assert table.give(RED, "roll 3 4") == "Red rolls 2d6 for the weather: 3 + 4 = 7."


def test_turn_phase_track_and_handing_over():
    table = Table()
    table.give(BLUE, "turn June", "phase Combat", "set vp to -2", "set Supply to 3", "say Over to me, then.")
    summary = table.match.summary()
    assert (summary.turn, summary.phase, summary.tracks) == ("June", "Combat", {"VP": -2, "Supply": 3})
    assert table.match.awaited() == RED
    table.give(RED, "your turn")
    assert table.match.awaited() == BLUE


def test_a_result_needs_both_sides_with_no_play_between():
    table = Table()
    table.give(RED, "result Blue Army wins", "result Blue Army wins", "move Guards to 0202")
    table.give(BLUE, "result blue army wins")
    table.give(RED, "result drawn")
    assert table.match.summary().result is None
    table.give(RED, "result Blue Army wins")
    assert (table.match.summary().result, table.match.awaited()) == (Result(BLUE, "agreed result"), None)


def test_undo_rewind_and_correction_work_and_pass_the_audit():
    table = Table()
    table.give(RED, "move Guards to 0202", "undo")
    start = table.match.position
    table.give(RED, "remove Men at Arms", "roll for luck")
    table.give(BLUE, f"challenge {start + 1} because it was never hit", f"propose rewind {start} for 1")
    table.give(RED, "agree 1", "propose correct move Scouts to 0404 because they began there")
    assert table.give(BLUE, "agree 2") == "The correction moves Red's Scouts from 0101 to 0404."
    table.give(RED, "propose allow Blue Army flip Guards")
    assert table.give(BLUE, "agree 3") == "Blue Army flips Red's Guards at 0101."
    assert [table.spot(piece)[3] for piece in ("Guards", "Men at Arms", "Scouts")] == ["0101", "0302", "0404"]
    report = audit(table.log)
    assert (report.error, report.differences) == (None, [])


def test_no_first_word_is_one_of_the_disputes():
    assert VERBS.keys() & {*MOTIONS, "standing"} == set()


def test_in_random_play_judging_changes_nothing_and_the_indexes_stay_true():
    chance, table = random.Random(18), Table()
    names = [
        "Guards",
        "Scouts",
        "Militia (1)",
        "Ambush",
        "Barrage",
        "Blank (2)",
        "New",
        "stack at 0101",
        "Guards, Ambush",
    ]
    forms = [
        "move {} to {}",
        "place {} at {}",
        "remove {}",
        "restore {}",
        "restore {} at {}",
        "flip {}",
        "play {} at {}",
    ]
    forms += ["discard {}", "return {}", "draw from Events to hand", "draw from Events", "draw from Cup", "undo"]
    for _ in range(300):
        order = chance.choice(forms).format(chance.choice(names), chance.choice(["0101", "0202", "Reserve"]))
        seat, before = chance.choice([RED, BLUE]), deepcopy(table.match.state)
        with suppress(Refusal):
            table.match.decide(seat, order)
        assert table.match.state == before
        with suppress(Refusal):
            table.writer.order(seat, order)
        state = table.match.state
        stacked = {one: (point, n) for point, stack in state.stacks.items() for n, one in enumerate(stack)}
        assert stacked == {one: (point_of(spot), spot.height) for one, spot in state.tabletop.spots.items()}
    assert table.match.position > 80
    assert plain(thaw(table.match.edition, freeze(table.match)).state) == plain(table.match.state)
    check_replayable(table.log)
    assert audit(table.log).differences == []
