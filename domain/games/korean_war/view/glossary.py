"""What the variant's codes stand for, what its rules are called, and how its results are told."""

from domain.games.korean_war.view.board import SIDES
from domain.view.glossary import Glossary

GLOSSARY = Glossary(
    sides=SIDES,
    codes={
        "NK": "North Korea, with China once it intervenes",
        "UN": "The United Nations, with South Korea",
        "DE": "Divisional equivalents: a force's size, counted in divisions",
        "MP": "Movement points",
        "VP": "Victory points",
    },
    rule_names={
        "S1": "supply rule 1",
        **dict.fromkeys(("S2", "S2.1"), "supply rule 2"),
        **{f"V{item}": f"victory condition {item}" for item in ("1", "2", "3", "3a", "3b", "3c")},
        **{f"C2{item}": f"intervention modifier {item}" for item in "abcd"},
        **dict.fromkeys(("C1", "C2", "C3", "C4", "C5", "C6"), "the rules for intervention"),
        "calendar": "the calendar",
        "intervention": "the base game's intervention",
        "base": "the base game",
    },
    endings={
        f"{kind} victory": f"{{winner}} won a {kind} victory." for kind in ("military", "substantial", "marginal")
    },
)
