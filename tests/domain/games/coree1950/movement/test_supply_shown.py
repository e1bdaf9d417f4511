"""The lines of communication that a scene shows, which are traced again only when they may have changed."""

from importlib.resources import files

from domain.games.coree1950.rules.movement.supply import is_isolated, line_of
from replay.projection.fold import walk
from workers.importers.record import transcribe


def test_at_every_position_they_are_those_that_the_rules_give():
    opening = b"\n".join(files("examples").joinpath("bot-game.txt").read_bytes().splitlines()[:400])
    ever_isolated = set()
    for _, _, match in walk(transcribe(opening).archive.entries):
        s, shown = match.rules.situation(match.state), match.scene().supply
        lines = {piece: line.path for piece in s.state.at if (line := line_of(s, piece))}
        isolated = {piece for piece in s.state.at if is_isolated(s, piece)}
        assert {piece: line.path for piece, line in shown.items() if line.holds} == lines
        assert {piece for piece, line in shown.items() if not line.holds} == isolated
        ever_isolated |= isolated
    assert ever_isolated
