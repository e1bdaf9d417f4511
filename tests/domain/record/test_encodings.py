import pytest

from workers.importers.detect import read_source

POSITION = b"[position]\nturn O1\nphase SU combat\n54: NK-27\n59: US-2, UN-8/CW\n63: US-HQ-IX\n"
PLAY = b"[play]\nSU attack 59 54\nroll 2"


@pytest.mark.parametrize(
    ("name", "note", "player", "notes"),
    [
        (b"\xaf\xf3\xb3ty gracz", b"", "Żółty gracz", []),
        (
            b"\xc3\xbb\xb1\xba",
            b" {\xc1\xc1\xc0\xba \xb0\xf8\xb0\xdd\xc0\xcc\xbe\xfa\xb4\xd9}",
            "청군",
            ["좋은 공격이었다"],
        ),
        (b"H\xe9l\xe8ne", b" {tr\xe8s bien jou\xe9}", "Hélène", ["très bien joué"]),
    ],
    ids=["windows-1250", "windows-949", "windows-1252"],
)
def test_a_record_in_a_windows_code_page_keeps_its_names_and_notes(name, note, player, notes):
    archive = read_source(b"Game: coree1950\nSU: " + name + b"\n" + POSITION + PLAY + note + b"\n").whole()
    assert archive.entries[0].data["players"] == {"SU": player}
    assert [comment.data["text"] for comment in archive.commentary] == notes
