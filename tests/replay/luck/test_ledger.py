"""The comments work each figure out from the combat table, the counters and docs/reference/luck.md."""

import json
from importlib.resources import files

import pytest
from click.testing import CliRunner

from replay.luck import ledger, luck_lines
from service.cli.luck import luck_command
from tests.support.toy import first, play, registered_toy, rewind  # noqa: F401
from workers.importers.record import transcribe

EXAMPLE = files("examples").joinpath("rulebook-example.txt").read_text()


def ledger_of(record):
    transcript = transcribe(record.encode())
    assert transcript.error is None
    return ledger(transcript.archive.entries)


def test_the_ledger_of_the_rulebooks_example_is_as_worked_out():
    # Hwachon. A loss would cost US-2 6 and NK-27 3. Column 12 reads EN RE RE DE DE DE.
    #   EN = 1.5 - 3 = -1.5 (both tire); RE = 3 + 1.5 = 4.5 (ground, fatigue); DE = 3 + 4.5 = 7.5 (and a loss).
    #   Mean 30 / 6 = 5. Variance (6.5² + 2 * 0.5² + 3 * 2.5²) / 6 = 10.25. The 2 gave RE: luck -0.5.
    # The overrun has no roll.
    # Yangyang. A loss would cost SK-2 5, SK-1Mar 1 and the reduced NK-1 all its 6. Column 8 reads EC EN EN RE RE DE.
    #   EC = -2.5 - 0.5 = -3; EN = 3 - 2.5 = 0.5; RE = 6 + 3 = 9; DE = 6 + 9 = 15.
    #   Mean 31 / 6. Variance 396.5 / 6 - (31 / 6)² = 39.389. The 2 gave EN: luck -14 / 3.
    # The band is 1.96 * sqrt(10.25) = 6.275, and then 1.96 * sqrt(49.639) = 13.809.
    north, south = ledger_of(EXAMPLE).accounts
    assert (north.rolls, south.rolls) == (0, 2)
    assert (south.actual, south.expected, south.luck) == pytest.approx((5, 61 / 6, -31 / 6))
    assert [point.luck for point in south.series] == pytest.approx([-0.5, -31 / 6])
    assert [point.band for point in south.series] == pytest.approx([6.275, 13.809], abs=0.001)
    assert [row.purpose for row in south.unluckiest] == ["the attack on Yangyang (55)", "the attack on Hwachon (54)"]
    assert south.luckiest == []


def test_a_quality_test_stakes_a_loss_and_wants_a_low_roll():
    # The EN tires NK-1 a second time. At quality 3 it loses its 6 on half the faces: mean -3, variance 9.
    found = ledger_of(EXAMPLE.replace("NK-1 reduced", "NK-1 reduced fatigued") + "roll 1\n")
    north, weight = found.accounts[0], found.rolls[-1].weight
    assert (north.rolls, north.actual, north.expected, north.band) == pytest.approx((1, 0, -3, 1.96 * 3))
    assert (weight.result, weight.wanted, found.rolls[0].weight.wanted) == ("passed", -1, 1)


def test_a_recovery_stakes_a_fatigue():
    # SK-2's fatigue is half of 5. At quality 2 it recovers on a third of the faces.
    record = EXAMPLE.split("[play]")[0].replace("SU tactical", "SU operational").replace("SK-2, ", "")
    south = ledger_of(record + "60: SK-2 fatigued\n[play]\nSU end\nroll 2\n").accounts[1]
    assert (south.rolls, south.actual, south.expected) == pytest.approx((1, 2.5, 2.5 / 3))


def rewound():
    """A dashes on a 1, has it rewound, and dashes on a 6. A dash is the die plus 1, so 4.5 is expected."""
    log_writer = play("dash", "roll 1")
    rewind(log_writer, first(log_writer.entries, "began").position - 1)
    for order in ("dash", "roll 6"):
        log_writer.order("A", order)
    return log_writer


def test_a_dropped_roll_is_counted_apart_and_shown():
    found = ledger(rewound().entries)
    assert [(one.seat, one.rolls, one.luck) for one in found.accounts] == [("A", 1, 2.5), ("B", 0, 0)]
    assert [(one.seat, one.rolls, one.luck) for one in found.dropped] == [("A", 1, -2.5)]
    assert "rolled 1, a dash of 2 (-2.5)" in "\n".join(luck_lines(found))


def test_a_rewind_that_is_reversed_brings_its_roll_back():
    log_writer = rewound()
    rewind(log_writer, first(log_writer.entries, "passed").position)
    found = ledger(log_writer.entries)
    assert (found.accounts[0].luck, found.dropped[0].luck) == (-2.5, 2.5)


def test_dropped_dice_are_still_tested():
    log_writer = play(*["dash", "roll 6"] * 40)
    rewind(log_writer, first(log_writer.entries, "began").position - 1)
    found = ledger(log_writer.entries)
    assert (found.accounts[0].rolls, found.fairness.dice, found.fairness.verdict) == (0, 40, "unusual")


def test_only_declared_dice_are_called_unproved():
    declared, served = play("dash", "roll 3"), play("dash", dice="server", join="AB")
    assert "unproved: 1 of 1 roll." in " ".join(luck_lines(ledger(declared.entries)))
    assert [row.proved for row in ledger(served.entries).rolls] == [True]
    assert "unproved" not in " ".join(luck_lines(ledger(served.entries)))


def test_the_command_prints_words_or_json(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(EXAMPLE)
    words, data = (CliRunner().invoke(luck_command, [str(path), *more]).output for more in ([], ["--json"]))
    assert "gave +5.0 strength points against +10.2 expected" in words
    assert json.loads(data)["accounts"][1]["luck"] == pytest.approx(-31 / 6)
