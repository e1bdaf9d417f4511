"""Points of a surface in drawings and views, and the turns that an annotator marks."""

import pytest

from domain.errors import UnusableInput
from domain.games.open_table import played_elsewhere
from replay.commentary.checker import CommentChecker
from replay.log.archive import Comment
from tests.replay.commentary.conftest import one_store
from workers.engine.log_writer import LogWriter

HERE, THERE = {"surface": "Main Map", "x": -5, "y": 340}, {"surface": "Charts", "x": 10, "y": 10}


def arrow(*path):
    return {"arrows": [{"path": list(path), "colour": "red"}]}


@pytest.mark.parametrize(
    ("kind", "data", "reason"),
    [
        ("drawing", arrow(HERE, THERE), "an arrow must all be on one surface"),
        ("view", {"areas": [HERE, THERE]}, "a view must all be on one surface"),
        ("drawing", arrow(HERE, "57"), "Give a point"),
        ("drawing", arrow(HERE, HERE | {"x": 0.5}), "Expected `int`"),
        ("turn", {"label": ""}, "label"),
    ],
)
def test_an_open_table_refuses_what_cannot_be_shown(kind, data, reason):
    checker = CommentChecker(LogWriter.create(played_elsewhere("A game")).entries[0])
    with pytest.raises(UnusableInput, match=reason):
        checker.admit(Comment(comment=1, at=1, kind=kind, author="annotator", time=None, data=data))


@one_store
def test_a_refereed_game_takes_neither_points_nor_marked_turns(table):
    assert "area's id" in table.write("drawing", data=arrow(HERE, HERE)).json["detail"]
    assert "follow from its rules" in table.write("turn", data={"label": "June"}).json["detail"]
