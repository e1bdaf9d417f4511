import csv

from config.games import bundled_files
from domain.games.pacific_storm.view.names import _NATIONS


def test_reports_have_a_word_for_each_nation_but_the_us():
    files = [content.decode() for name, content in bundled_files("pacific-storm").items() if name.endswith("units.csv")]
    nations = {row["nation"] for text in files for row in csv.DictReader(text.splitlines())}
    assert nations - set(_NATIONS) == {"US"}
