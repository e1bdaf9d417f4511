"""Each game's own words: no id of ours passes for a rule's number, and a result is a sentence."""

import ast
import re
import sys
from pathlib import Path

import pytest

from domain.games import GAMES
from domain.view.glossary import Glossary
from domain.view.scene import Result
from replay.log.codec import ruling_of
from tests.support.paths import ROOT
from workers.importers.record import transcribe

PRINTED_NUMBER = re.compile(r"rule \d+(\.\d+)*(c| [A-G])?")
UNNAMED = Glossary().cite("no-such-rule")
RULE_COMES_FIRST = {"Refusal", "Untimely", "OutOfTurn", "refuse", "Ruling", "ruling", "rule", "Modifier", "shift"}
RULE_COMES_SECOND = {"Decision", "Roll", "Draw", "ask", "roll", "draw", "pick_one"}
EXAMPLES = {"coree1950": "rulebook-example"}


def rules_in_source(package):
    """Each rule that the package's rulings, refusals, questions and throws name outright or by a constant."""
    for name, module in list(sys.modules.items()):
        if name.startswith(package) and module.__file__:
            for call in (
                one for one in ast.walk(ast.parse(Path(module.__file__).read_text())) if type(one) is ast.Call
            ):
                called = ast.unparse(call.func).rpartition(".")[2]
                place = 0 if called in RULE_COMES_FIRST else 1 if called in RULE_COMES_SECOND else len(call.args)
                for rule in call.args[place : place + 1]:
                    yield from _constant(rule, vars(module))


def _constant(node, names):
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        value = getattr(names.get(node.value.id), node.attr, None)
    else:
        value = names.get(node.id) if isinstance(node, ast.Name) else isinstance(node, ast.Constant) and node.value
    return [value] if value and isinstance(value, str) else []


def rules_in_example(game):
    transcript = transcribe((ROOT / "examples" / f"{EXAMPLES.get(game, game)}.txt").read_bytes(), {})
    for ruling in filter(None, map(ruling_of, transcript.archive.entries)):
        yield from (one.rule for one in (ruling, *ruling.inputs, *ruling.modifiers) if one.rule)


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_a_game_can_name_is_cited_by_a_printed_number_or_in_words(game):
    about = GAMES[game].about
    common = ("domain.match", "domain.chance", "domain.seating", "domain.tableside", "domain.pieces", "domain.table")
    rules = {one.rule for one in (*about.rules, *about.readings, *about.options) if one.rule}
    rules |= {*rules_in_source((f"domain.games.{game.replace('-', '_')}", *common))}
    rules |= {*rules_in_example(game)} if about.has.rules else set()
    assert {"sequence", "dispute", "table"} <= rules

    cited = {rule: about.glossary.cite(rule) for rule in rules}
    assert [rule for rule, words in cited.items() if words == UNNAMED] == []
    assert [
        words for words in cited.values() if words.startswith("rule ") and not PRINTED_NUMBER.fullmatch(words)
    ] == []
    assert [
        words for words in cited.values() if re.search(r"\b[a-z]{2,5}-(\d|us|prc|ops|LOC)|\b[A-Z]\d+\b(?<!J-13)", words)
    ] == []


@pytest.mark.parametrize(
    ("game", "winner", "kind", "sentence"),
    [
        ("coree1950", "NO", "resignation", "South Korea and the UN resigned, so North Korea and China won."),
        ("coree1950", "SU", "operational", "South Korea and the UN won an operational victory."),
        ("coree1950", None, "tie", "The game was drawn."),
        ("coree1950", None, "abandoned", "The game was abandoned, with no winner."),
        ("ocs-korea", "COM", "award", "The game was awarded to the Communists."),
        ("korean-war", "UN", "marginal victory", "South Korea and the UN won a marginal victory."),
        ("pacific-storm", "US", "concession", "China and its allies conceded, so the US and its allies won."),
        ("pacific-storm", None, "mutual loss", "Both sides lost the war."),
        ("red-beach-one", "JP", "2 forts held out to the end", "The Japanese won: 2 forts held out to the end."),
        ("open-table", "{Red}", "agreed result", "{Red} won, by agreement."),
        ("open-table", "Red", "resignation", "The other side resigned, so Red won."),
    ],
)
def test_a_result_is_a_sentence(game, winner, kind, sentence):
    assert GAMES[game].about.glossary.outcome(Result(winner, kind)) == sentence
