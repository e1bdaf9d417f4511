import pytest

from tests.support.vassal_logs import ANN, BOB, HAND, HERE, THERE, module, read, unit
from workers.importers.vassal.module import Module
from workers.importers.vassal.writing import basic, change, deck, mask, move, stack

MASKED, OPEN = mask("back.png", "Unit", ANN), mask("back.png", "Unit", None)
INVISIBLE = ("hide;;Hide", ANN)


def game(first, second, third, reveal=False):
    """One game, but for which card is where."""
    images = {"ace": "front.png", "king": "other.png", "queen": "front.png"}
    cards = [unit(card, ("PROP;Rank", card), OPEN, name=card, image=image) for card, image in images.items()]
    return read(
        [*cards, deck("d", "Draw", HERE, [first, second, third])],
        [f"D/d/Field;10;20;true;{second},{first},{third}"],
        [move(first, HAND, HERE, ANN)],
        [f"D/{third}/{third}\t{ANN};\\\tField;10;20", move(third, THERE, HERE, ANN)],
        [move(third, ("Field", 50, 50), THERE, ANN)],
        reveal=reveal,
    )


def test_an_outsider_cannot_tell_one_deal_from_another():
    one, other = game("ace", "king", "queen"), game("queen", "ace", "king")
    assert repr(one) == repr(other)
    assert [len(table.spots) for table in (one.opening, one.closing)] == [3, 2]
    assert list(one.steps[3].change.spots) == list(one.steps[2].change.spots), "a masked piece can be followed"


def test_reveal_shows_hands_and_the_order_of_decks():
    log = game("ace", "king", "queen", reveal=True)
    assert {piece: spot.height for piece, spot in log.opening.spots.items()} == {"ace": 0, "king": 1, "queen": 2}
    assert (log.closing.spots["ace"].surface, log.closing.surfaces["Red"].private) == ("Red", True)
    assert (log.closing.faces["queen"].name, log.closing.faces["queen"].masked) == ("queen", True)


def test_an_invisible_piece_leaves_no_gap_in_heights_or_drawing_order():
    unseen = [unit("spy", INVISIBLE, at=THERE), unit("mole", INVISIBLE)]
    assert read([*unseen, unit("a"), stack("s", HERE, ["mole", "a"])]) == read([unit("a"), stack("s", HERE, ["a"])])


def test_a_masked_piece_has_no_id_name_art_or_property_of_its_own_until_it_is_turned_over():
    art, rest = module(), [("mark;Power", "nine"), basic("Guards", "front.png", HERE)]
    label = ("label;", "Power $Power$")
    opening = [unit("1234", label, MASKED, rest[0])]
    hidden = read(opening, using=art)
    assert [face.name for face in hidden.closing.faces.values()] == ["Unit (Power)"]
    assert ("1234" in hidden.closing.faces, len(art.pictures)) == (False, 1)
    shown = read(opening, [change("1234", [label, OPEN, *rest], [label, MASKED, *rest])])
    assert {piece: face.name for piece, face in shown.closing.faces.items()} == {"1234": "Guards (Power nine)"}


@pytest.mark.parametrize(
    ("trait", "name"),
    [
        (("conceal;", "7"), "?"),
        (("sneak;", "a stranger"), "?"),
        (("conceal;", "null"), "Guards"),
        (("turret;", "2"), "Guards"),
    ],
)
def test_a_custom_trait_that_may_conceal_is_a_mask(trait, name):
    assert [face.name for face in read([unit("a", trait)]).closing.faces.values()] == [name]


def test_with_no_module_a_map_named_for_a_side_is_taken_for_a_hand():
    assert list(read([unit("a"), unit("card", at=HAND)], using=Module()).closing.spots) == ["a"]


def test_private_and_delayed_notes_need_reveal():
    notes = ["PNOTES\tRain|Mud", f"PNOTE\t{ANN}\tAmbush", f"SNOTE\tPlan\t{BOB}\ttrue\tGo left"]
    assert [talk.text for talk in read([], notes).steps[0].talk] == ["Public notes: Rain\nMud"]
    told = [talk.text for talk in read([], notes, reveal=True).steps[0].talk]
    assert told[1:] == ["Private notes of Ann: Ambush", "Delayed note “Plan”: Go left"]


@pytest.mark.parametrize("reveal", [False, True])
def test_no_password_comes_out(reveal):
    traits = [("label;", ""), MASKED, ("restrict;", BOB), ("conceal;", ANN)]
    log = read(
        [unit("a", *traits), unit("b", INVISIBLE), f"UNMASK\t{ANN}"],
        [move("a", THERE, HERE, "SECRET-third"), f"PYREMOVE\t{BOB}", f"OBA\t{ANN}", f"{ANN}\t1"],
        [change("a", [MASKED, basic("", "", HERE)], [MASKED, basic("", "", HERE)])],
        reveal=reveal,
    )
    assert "SECRET" not in repr(log)
    assert log.skipped["states that do not fit their piece's traits"] == 1
