"""Free pieces: those that players place and move on a map as they please, in any game that has surfaces."""

from domain.pieces.handling import Handling, Verb
from domain.pieces.orders import VERBS, handle
from domain.pieces.state import Pieces

__all__ = ["VERBS", "Handling", "Pieces", "Verb", "handle"]
