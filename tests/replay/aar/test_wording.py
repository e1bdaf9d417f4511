from replay.aar.prose.memory import together
from replay.aar.prose.wording import Sentence, told


def test_a_side_becomes_it_only_when_it_is_the_subject_twice_running():
    texts = ("the North took the North Fort", "the North's columns went on", "Seoul held", "the North rested")
    paragraph = told("name", map(Sentence, texts), sides=["the North"])
    assert [one.text for one in paragraph.sentences] == [
        "The North took the North Fort.",
        "Its columns went on.",
        "Seoul held.",
        "The North rested.",
    ]


def test_units_that_differ_only_in_number_are_named_together():
    names = ["the NK 12th Division", "the 1st Marine Division", "the NK 2nd Division", "the garrison"]
    assert together(names) == "the NK 2nd and 12th Divisions, the 1st Marine Division and the garrison"
