import pytest

from tests.support.vassal_logs import ANN, HERE, THERE, read, unit
from workers.importers.vassal.log.expressions import evaluate
from workers.importers.vassal.log.text import NotUnderstood
from workers.importers.vassal.writing import basic, boards, change, join, layer, move, stack

FIXED = ("immob;n", "")


def heights(log):
    return {piece: (spot.x, spot.height) for piece, spot in log.closing.spots.items()}


def following(source, stored="1"):
    fields = [
        "emb2",
        *[""] * 13,
        0,
        0,
        "front.png,back.png,other.png",
        "+ I,+ II,+ III",
        "",
        "",
        "",
        "",
        "true",
        source,
    ]
    return join(";", *fields, 1), stored


def label(text):
    return "label;;;10;;255,0,0;b;0;c;0;t;c", text


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (move("c", HERE, THERE, ANN, under="a"), {"a": (10, 0), "c": (10, 1), "b": (10, 2)}),
        (move("c", HERE, THERE, ANN), {"c": (10, 0), "a": (10, 1), "b": (10, 2)}),
        (move("c", HERE, THERE, ANN, under="gone"), {"a": (10, 0), "b": (10, 1), "c": (10, 2)}),
        (move("a", HERE, HERE, ANN, under="b"), {"b": (10, 0), "a": (10, 1), "c": (30, 0)}),
        (move("s", THERE, HERE, ANN), {"c": (30, 0), "a": (30, 1), "b": (30, 2)}),
        (move("c", ("null", 0, 0), THERE, ANN), {"a": (10, 0), "b": (10, 1)}),
        (move("a", ("null", 0, 0), HERE, ANN), {"a": (10, 0), "b": (10, 1), "c": (30, 0)}),
        (move("unknown", THERE, HERE, ANN), {"a": (10, 0), "b": (10, 1), "c": (30, 0)}),
        ("D/s/Field;10;20;c;a/Field;10;20;a", {"c": (10, 0), "a": (10, 1), "b": (10, 2)}),
        ("-/a", {"b": (10, 0), "c": (30, 0)}),
    ],
)
def test_a_command_leaves_stacks_as_vassal_does(command, expected):
    stale = ("null", 1, 1)
    opening = [unit("a", at=stale), unit("b", at=stale), unit("c", at=THERE), stack("s", HERE, ["a", "b"])]
    assert heights(read(opening, [command])) == expected


def test_a_piece_that_does_not_stack_stands_alone_on_top():
    log = read([unit("a", FIXED, at=THERE), unit("b")], [move("a", HERE, THERE, ANN)])
    assert heights(log) == {"a": (10, 0), "b": (10, 0)}
    assert log.closing.spots["a"].order > log.closing.spots["b"].order


def test_a_step_holds_only_what_it_changed_and_who_made_it():
    log = read([unit("a"), unit("b", at=THERE)], [move("a", ("Map0", 1, 2), HERE, ANN)])
    (step,) = log.steps
    assert (list(step.change.spots), step.change.faces, step.player) == (["a"], {}, "Ann")
    assert (log.opening.spots["a"].x, log.closing.spots["a"].surface) == (10, "Field")


def test_a_change_takes_only_the_traits_that_it_altered():
    off, on = (layer("Hit", "back.png", "+ (hit)", active=active) for active in (False, True))
    base = basic("Guards", "front.png", THERE)
    log = read([unit("a", label("3rd"), off)], [change("a", [label(""), on, base], [label(""), off, base])])
    face = log.closing.faces["a"]
    assert (face.name, log.closing.spots["a"].x) == ("Guards (hit) (3rd)", 10)
    assert [(image.text, image.y, image.colour) for image in face.images[2:]] == [("3rd", 10, "#ff0000")]
    assert face.condition != log.opening.faces["a"].condition


def test_an_old_layer_and_a_rotation_that_turns_only_what_is_inside_it():
    old = ("emb;A;Flip;;;;;5;0;back.png,Old +", "1")
    face = read([unit("a", old, ("rotate;4", "1"))]).closing.faces["a"]
    assert (face.name, face.angle) == ("Old Guards", 90)
    assert [(image.width, image.x, image.y, image.angle) for image in face.images] == [(10, 0, 0, 0), (12, 0, -5, 270)]


def test_a_layer_follows_its_properties_and_neither_that_nor_a_moved_flag_is_its_condition():
    traits = [following("{Steps + Bonus}"), ("mark;Steps", "1")]
    first = read(["GlobalProperty\t;Bonus;1;Module", unit("a", *traits)], ["MutableProperty\tBonus\t1\t7\tModule"])
    moved = read([unit("a", ("markmoved;;0;0", "true"), *traits)]).closing.faces["a"]
    assert [table.faces["a"].name for table in (first.opening, first.closing)] == ["Guards II", "Guards III"]
    assert (moved.marks, moved.condition) == (("moved",), first.closing.faces["a"].condition)


def test_a_layer_whose_script_is_beyond_us_shows_its_stored_level_and_is_counted():
    log = read([unit("a", following('{SumStack("Steps")}', stored="2"))])
    assert (log.closing.faces["a"].name, log.skipped.total()) == ("Guards II", 1)


def test_only_a_property_that_a_label_shows_is_a_track():
    steps = [["MutableProperty\tVP\t\t3\tModule", "MutableProperty\tBid\t\t9\tModule"], ["CHATDone"]]
    log = read([unit("a", label("$VP$"))], *steps)
    assert [step.tracks for step in log.steps] == [{"VP": 3}, {}]


def test_boards_may_change_in_the_middle_of_a_log():
    log = read([boards("Field", "Small"), unit("a")], [boards("Field", "Small", "Wide")])
    assert [log.opening.surfaces["Field"].width, log.steps[0].change.surfaces[0].width] == [100, 400]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + N * 2", "7"),
        ("-7 / 2 + -7 % 2", "-4"),
        ('N > 2 && !(Side == "Red") ? 1 : 2', "2"),
        ('If(Side.equals("Red") || Missing, Math.max(N, 5), 0)', "5"),
        ('GetProperty("Si" + "de") + $N$', "Red3"),
    ],
)
def test_expressions_work_as_in_java(expression, value):
    assert evaluate(f"{{{expression}}}", {"N": "3", "Side": "Red"}.get) == value


@pytest.mark.parametrize("expression", ["1 / 0", "Missing", '"a".__class__()', "(" * 4000, '"a" * 9', "1 1", "exit()"])
def test_any_other_expression_is_not_understood(expression):
    with pytest.raises(NotUnderstood):
        evaluate(f"{{{expression}}}", {}.get)
