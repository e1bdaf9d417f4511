import pytest

from domain.view.captions import Arrow, Talk
from domain.view.surfaces import Face, Image, Spot
from tests.support.open_table import Kept, d6, hex_at

TIMES = "\N{MULTIPLICATION SIGN}"


@pytest.mark.parametrize(
    ("step", "kind", "text"),
    [
        ({"spots": {"p0": hex_at(7)}}, "move", "Ann moves Unit 0 from H0 to H7."),
        ({"spots": {"p0": hex_at(7), "p1": hex_at(7)}}, "move", "Ann moves Unit 0 and Unit 1 to H7."),
        ({"spots": {"p0": Spot("Map", 1, 50, "H0")}}, "move", "Ann moves Unit 0 within H0."),
        ({"spots": {"p0": Spot("Pool", 1, 1, "offboard")}}, "move", "Ann moves Unit 0 from H0 (Map) to Pool."),
        (
            {"spots": {"p0": hex_at(7)}, "faces": {"p0": Face("Unit 0", marks=["moved"])}},
            "move",
            "Ann moves Unit 0 from H0 to H7.",
        ),
        (
            {"spots": dict.fromkeys("ab", hex_at(4)), "faces": dict.fromkeys("ab", Face("Supply"))},
            "reinforcement",
            f"Ann places 2 {TIMES} Supply at H4.",
        ),
        ({"spots": {"a": hex_at(4)}, "faces": {"a": Face("")}}, "reinforcement", "Ann places a piece at H4."),
        ({"removed": ["p1"]}, "loss", "Ann removes Unit 1 from H1."),
        ({"faces": {"p1": Face("Cadre")}}, "admin", "Ann changes Unit 1 to Cadre at H1."),
        ({"faces": {"p1": Face("?", masked=True)}}, "admin", "Ann turns Unit 1 face down at H1."),
        ({"faces": {"p1": Face("Unit 1", angle=60)}}, "admin", "Ann rotates Unit 1 at H1."),
        ({"faces": {"p1": Face("Unit 1", marks=["moved"])}}, "admin", "Ann marks Unit 1 as moved at H1."),
        ({"faces": {"p1": Face("Unit 1", [Image(9, 9)])}}, "admin", "Ann changes the face of Unit 1 at H1."),
        ({"faces": {"p1": Face("Unit 1", condition="a1")}}, "admin", "Nothing that can be seen changes."),
        ({"rolls": [d6("Ann", 3, 4)]}, "roll", "Ann rolls 2d6: 3 and 4."),
        ({"undo": True, "undone_rolls": [d6("Ann", 1)]}, "undo", "Ann takes back a step, with the roll of 1."),
        ({"talk": [Talk("Your move", "Ann")]}, "talk", "Ann: Your move"),
        ({"turn": "June 7", "tracks": {"VP": 3}}, "turn", "Ann sets VP to 3. June 7 begins."),
    ],
)
def test_a_step_in_words(step, kind, text):
    caption = Kept().act(**step)
    assert (caption.kind, caption.text) == (kind, text)


def test_a_stack_is_one_arrow_and_a_piece_that_slides_down_has_not_moved():
    table = Kept()
    table.act(spots={"p1": hex_at(0, height=1), "p2": hex_at(0, height=2)})
    caption = table.act(spots={"p0": hex_at(5), "p1": hex_at(5, height=1), "p2": hex_at(0)})
    assert caption.text == "Ann moves Unit 0 and Unit 1 from H0 to H5."
    assert (caption.pieces, caption.surface) == (["p0", "p1"], "Map")
    assert caption.arrows == [Arrow("move", (), "Map", [(0, 50), (50, 50)])]


def test_fifty_pieces_are_counted_and_each_has_its_arrow():
    caption = Kept(50).act(spots={f"p{n}": hex_at(n + 1) for n in range(50)})
    assert caption.text == "Ann moves Unit 0, Unit 1 and 48 other pieces on Map."
    assert len(caption.arrows) == len(caption.pieces) == 50


def test_a_stored_step_holds_no_default():
    table = Kept()
    table.act(spots={"p1": hex_at(2)})
    was, now = ({"surface": "Map", "x": 10 * n, "y": 50, "at": f"H{n}"} for n in (1, 2))
    deed = {"verb": "move", "pieces": ["p1"], "names": ["Unit 1"], "origin": was}
    assert table.log[-1].data == {"player": "Ann", "change": {"spots": {"p1": now}}, "deeds": [deed]}
