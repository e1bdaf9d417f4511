"""The common part of the games that people play on their own copy, with the engine as table-side referee."""

from domain.tableside.forms import Answer, Form, choice, number, text
from domain.tableside.game import TableSideGame
from domain.tableside.play import Play, Procedures
from domain.tableside.referee import Referee
from domain.tableside.state import Declaration, Posting, TableState, Token
from domain.tableside.view.presenter import TablePresenter
from domain.tableside.view.words import Wording

__all__ = [
    "Answer",
    "Declaration",
    "Form",
    "Play",
    "Posting",
    "Procedures",
    "Referee",
    "TablePresenter",
    "TableSideGame",
    "TableState",
    "Token",
    "Wording",
    "choice",
    "number",
    "text",
]
