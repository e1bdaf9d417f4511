"""Every sentence of a report is checked against a separate reading of the log."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files

import pytest

from replay.aar.options import ReportOptions
from replay.aar.report import build
from tests.replay.aar.truth.checker import falsehoods, surprises, untold
from tests.replay.aar.truth.record import Record
from workers.bots.selfplay import selfplay
from workers.importers.record import transcribe

OPENING = "bot-game:330"
TABLE_SIDE = ("korean-war", "ocs-korea", "pacific-storm", "red-beach-one")
SHORT = [("ocs-korea", None, 1), ("ocs-korea", None, 2), ("red-beach-one", None, 1)]
LONG = [
    *(("coree1950", scenario, seed) for scenario, seed in (("1", 1), ("3", 1), ("3", 2))),
    *((game, None, seed) for game in TABLE_SIDE for seed in (3, 4)),
]


def told(archive, depth, **options):
    blocks = build(archive, ReportOptions(depth=depth, **options)).blocks
    return [said for block in blocks for said in getattr(block, "sentences", ())]


@cache
def example(name):
    """An example, or with ``:N`` after its name the game as it stood after so many lines."""
    file, _, most = name.partition(":")
    lines = files("examples").joinpath(f"{file}.txt").read_bytes().splitlines()
    archive = transcribe(b"\n".join(lines[: int(most or len(lines))]), None).archive
    return archive, Record(archive.entries), told(archive, "full")


def stock_phrases(sentences):
    """Four words running that come five times. Names and numbers are not phrases."""
    runs = [run.split() for said in sentences for run in re.findall(r"(?:\b[a-z]+ ){3,}[a-z]+\b", said.text)]
    phrases = Counter(" ".join(words[at : at + 4]) for words in runs for at in range(len(words) - 3))
    return [phrase for phrase, count in phrases.items() if count >= 5]


def assert_true(archive, log, full):
    assert any(item.kind != "record" for said in full for item in said.items)
    assert falsehoods(log, full) == []
    assert untold(log, full) == []
    standard = told(archive, "standard", sections=["opening", "turns", "turning-points"])
    assert falsehoods(log, standard) == []
    assert stock_phrases(standard) == []
    if log.game == "coree1950":
        assert surprises(log, told(archive, "standard", sections=["turns"])) == []


@pytest.mark.parametrize("name", [OPENING, pytest.param("bot-game", marks=pytest.mark.slow), "dispute", *TABLE_SIDE])
def test_an_examples_report_is_true_and_leaves_nothing_unexplained(name):
    assert_true(*example(name))


@pytest.mark.parametrize(
    ("game", "scenario", "seed"), [*SHORT, *(pytest.param(*one, marks=pytest.mark.slow) for one in LONG)]
)
def test_a_bot_games_report_is_true_and_leaves_nothing_unexplained(game, scenario, seed):
    archive = selfplay(game, scenario, seed)
    assert_true(archive, Record(archive.entries), told(archive, "full"))


@pytest.mark.parametrize(
    ("name", "kind", "how", "lie"),
    [
        (OPENING, "capture", "attack", {"how": "march"}),
        (OPENING, "capture", "attack", {"amount": 9}),
        (OPENING, "attack", "held", {"how": "beaten"}),
        (OPENING, "loss", "", {"pieces": ["US-1Mar"]}),
        ("korean-war", "decided", "", {"seat": "NK"}),
        ("ocs-korea", "warning", "", {"chance": (7, 36)}),
        ("pacific-storm", "op", "", {"pieces": ["US-CVN-2"]}),
        ("red-beach-one", "fort", "", {"chance": (14, 36)}),
        ("korean-war", "limited-intervention", "", {"thrown": 8}),
    ],
)
def test_a_planted_item_is_caught(name, kind, how, lie):
    _, log, full = example(name)
    said, item = next((said, item) for said in full for item in said.items if (item.kind, item.how) == (kind, how))
    assert len(falsehoods(log, [replace(said, items=[replace(item, **lie)])])) == 1


@pytest.mark.parametrize(
    ("name", "truth", "lie"),
    [
        (OPENING, "Suwon", "Sinuiju"),
        ("korean-war", "won by 13 to 12", "won by 14 to 12"),
        ("korean-war", "retook Seoul", "took Seoul"),
        ("pacific-storm", "total went to 3", "total went to 2"),
        ("red-beach-one", "attacked the fort in 3615", "destroyed the fort in 3615"),
    ],
)
def test_planted_words_are_caught(name, truth, lie):
    _, log, full = example(name)
    said = next(said for said in full if truth in said.text)
    items = [replace(item, words=item.words.replace(truth, lie)) for item in said.items]
    assert len(falsehoods(log, [replace(said, text=said.text.replace(truth, lie), items=items)])) == 1


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("pacific-storm", ["China's choice", "was 2, and only two throws in six", "five chances in six", "roll of 2"]),
        ("red-beach-one", ["8 .* 15 throws in 36", "9, .* ten throws in 36", "luck, not choice", "ten throws in 36"]),
        ("korean-war", ["choice", "decision", "was 9, and only two throws in ten", "Luck had no part"]),
    ],
)
def test_each_turning_point_of_a_table_side_game_is_choice_or_luck(name, verdicts):
    blocks = build(example(name)[0], ReportOptions(sections=["turning-points"])).blocks
    points = [one.sentences[0].text for one in blocks if getattr(one, "id", "").startswith("point-")]
    assert [text for text, verdict in zip(points, verdicts, strict=True) if not re.search(verdict, text)] == []


def test_a_fight_that_the_log_leaves_open_is_not_summed_up_as_over():
    assert any("won its one attack, with Hwachon not yet taken" in said.text for said in example("dispute")[2])


@pytest.mark.slow
def test_the_odds_of_a_win_are_not_told_as_the_odds_of_a_capture():
    """Seoul in J2 and Pyongyang in O2 both stood after a defeat, at the price of a step."""
    texts = [said.text for said in example("bot-game")[2]]
    assert len([text for text in texts if re.search("without getting in, and|victory that took no ground", text)]) >= 2
    assert not [text for text in texts if re.search(r"\bOP\b|made it certain", text)]


@pytest.mark.slow
def test_a_full_report_of_the_bot_game_has_no_stock_phrase_either():
    assert stock_phrases(example("bot-game")[2]) == []


@pytest.mark.slow
def test_a_recapture_that_is_left_out_is_caught():
    _, log, full = example("bot-game")

    def takes_seoul_for_the_south(said):
        return any((item.kind, item.seat, list(item.areas)) == ("capture", "SU", ["57"]) for item in said.items)

    cut = [said for said in full if not takes_seoul_for_the_south(said)]
    assert "57" in [what for _, what in untold(log, cut)]
    assert any("Seoul" in text for text in surprises(log, cut))
