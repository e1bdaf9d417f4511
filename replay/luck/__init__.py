"""The luck ledger of any game: what the dice gave each side, and whether they look fair."""

from replay.luck.ledger import Ledger, ledger
from replay.luck.words import luck_lines, luck_view

__all__ = ["Ledger", "ledger", "luck_lines", "luck_view"]
