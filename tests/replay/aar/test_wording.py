from replay.aar.prose.wording import Voice, with_pronouns


def test_a_side_becomes_it_only_when_it_is_the_subject_twice_running():
    ways = ("{side} took {place}", "{side}'s columns went on", "{place} held", "{side} rested")
    voice = Voice()
    sentences = [voice.compose(ways, side="the North", place="the North Fort") for _ in ways]
    assert list(with_pronouns(["the North"], sentences)) == [
        "The North took the North Fort.",
        "Its columns went on.",
        "The North Fort held.",
        "The North rested.",
    ]
