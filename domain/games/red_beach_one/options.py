"""The optional rules, and how much of the map is drawn."""

from domain.games.red_beach_one.terms import JP, US
from domain.options import Option
from domain.waiting import Parameter

CONSOLIDATION, STIFF_RESISTANCE, EXTRA_AMTRACS = "consolidation", "resistance-550", "amtracs-12"
COMMUNICATIONS, TWO_PLAYER = "communications", "two-player"
COLUMNS = Option(
    "columns",
    "map",
    "Columns drawn",
    "The errata do not give the map's size. Hexes beyond the drawing can still be played on.",
    "The board",
    typed=Parameter("columns", "Last column", "number", 35, 70),
    usual="40",
)
ROWS = Option(
    "rows",
    "map",
    "Rows drawn",
    "The number of the map's last row.",
    "The board",
    typed=Parameter("rows", "Last row", "number", 16, 40),
    usual="20",
)

OPTIONS = [
    Option(CONSOLIDATION, "8.87", "Marine consolidation", "Weakened companies may merge.", "For the Marines"),
    Option(EXTRA_AMTRACS, "12.2", "More Am Tracs", "Twelve Am Trac points instead of six.", "For the Marines"),
    Option(STIFF_RESISTANCE, "12.1", "Stiffer resistance", "Resistance starts at 550.", "For the Japanese"),
    Option(
        COMMUNICATIONS,
        "12.6",
        "American communications",
        "A formation must pass a roll to leave the Floating Reserve.",
        "For the Japanese",
    ),
    Option(
        TWO_PLAYER,
        "13",
        "Two players",
        "A second player runs the Japanese, and may order a General Assault.",
        "Players",
        seats=(US, JP),
    ),
    COLUMNS,
    ROWS,
]
