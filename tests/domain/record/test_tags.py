from domain.record import Note
from domain.record.tags import data_of, drawing_words, view_words

POINT = {"surface": "Main map; east | 2", "x": -12, "y": 340}


def test_points_of_a_surface_read_back_beside_areas():
    drawing = {"arrows": [{"path": [POINT, "54"], "colour": "red"}], "highlights": [{"area": POINT, "colour": "blue"}]}
    view = {"areas": [POINT, "54"], "caption": "Here"}
    assert data_of(Note(drawing_words(drawing), kind="drawing")) == drawing
    assert data_of(Note(view_words(view), kind="view")) == view
