import pytest

from domain.view.captions import Dice, Talk
from tests.support.vassal_logs import read
from workers.importers.vassal.writing import part, player, roll, talk, turn, undo

FACES = [part("SpecialDieFace", text=text, value=0) for text in ("Miss", "Miss", "Hit")]
SPECIAL = part("SpecialDiceButton", part("SpecialDie", *FACES), name="Fire", format="$PlayerName$ fires: $result1$")


def button(**settings):
    return part("DiceButton", name="Combat", **settings)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("<Ann> - odds are < 3 and > 2", Talk("odds are < 3 and > 2", "Ann")),
        ("&lt;&lt;Ann (Red)&gt;&gt; - <b>Go</b> &amp; win", Talk("Go & win", "Ann")),
        ("* !<i>Guards</i> move A &rarr; B *", Talk("Guards move A → B")),
        ("<Ann> - *** d6 = 6 *** <Ann>", Talk("*** d6 = 6 *** <Ann>", "Ann", like_a_roll=True)),
    ],
)
def test_chat_becomes_plain_talk_and_never_a_roll(line, told):
    (step,) = read([], [f"CHAT{line}"]).steps
    assert (step.talk, step.rolls) == ((told,), ())


@pytest.mark.parametrize(
    ("parts", "commands", "dice"),
    [
        ([], [roll("Ann", "2d6", 9)], Dice("Ann", "2d6", 2, 6, (), 9, "9")),
        ([], ["CHAT*** (IFT DR) 6,5 ***   <Bob>"], Dice("Bob", "IFT DR", 2, 6, (6, 5), 11, "6,5")),
        ([button(plus=1)], [roll("Ann", "Combat", 7, 2)], Dice("Ann", "Combat", 2, 6, (6, 1), 7, "7,2")),
        ([button(prompt=True)], [roll("Ann", "Combat", 3)], Dice("Ann", "Combat", 1, 0, (3,), 3, "3")),
        (
            [button(reportFormat="$PlayerName$ ($PlayerSide$) gets <b>$result$</b>", reportTotal=True, addToTotal=3)],
            ["CHAT* Bob (Blue) gets <b>15</b>"],
            Dice("Bob", "Combat", 2, 6, (), 12, "15"),
        ),
        (
            [button(reportFormat="")],
            ["MutableProperty\tCombat_result\t1\t2,3\tModule"],
            Dice("", "Combat", 2, 6, (2, 3), 5, "2,3"),
        ),
        ([SPECIAL], ["SHOW_RESULTS\tFire\t2", "CHAT* Bob fires: Hit"], Dice("Bob", "Fire", 1, 3, (3,), 3, "Hit")),
    ],
)
def test_a_roll_is_read_by_its_button_and_taken_back_as_it_was_given(parts, commands, dice):
    last = commands[-1]
    taking_back = undo(last) if last.startswith("CHAT") else ["UNDO\ttrue", last, "UNDO\tfalse"]
    rolled, undone = read([], commands, taking_back, parts=parts).steps
    assert (rolled.rolls, rolled.undo) == ((dice,), False)
    assert (undone.rolls, undone.undone_rolls, undone.undo) == ((), (dice,), True)


@pytest.mark.parametrize("word", ["UNDO: ", "DESHACER: ", "Annulation : ", "元に戻す："])
def test_an_old_undo_is_known_in_any_language(word):
    line = "*** d6 = 4 *** <Ann>"
    rolled, undone = read([], [f"CHAT{line}"], [f"CHAT* {word}{line}"]).steps
    assert (undone.undo, undone.undone_rolls) == (True, (Dice("Ann", "d6", 1, 6, (4,), 4, "4"),))
    assert undone.undone_rolls == rolled.rolls


def test_a_tracker_gives_the_turn_and_phase_when_they_change():
    phases = part("turn.ListTurnLevel", list="Move,Fight")
    tracker = part("turn.TurnTracker", part("turn.CounterTurnLevel", phases, turnFormat="Day $value$"))
    log = read([turn(1, 0)], [turn(1, 1)], [turn(2, 0)], parts=[tracker])
    assert [(each.turn, each.phase) for each in (log, *log.steps)] == [
        ("Day 1", "Move"),
        (None, "Fight"),
        ("Day 2", "Move"),
    ]


def test_players_join_in_the_middle_of_a_log_and_an_observer_has_no_side():
    log = read([], [player("x", "Cy", "<observer>")], [talk("Di", "Hello")])
    assert log.players == {"Ann": "Red", "Bob": "Blue", "Cy": "", "Di": ""}
    assert [step.sides for step in log.steps] == [{"Cy": ""}, {"Di": ""}]
