"""Everything that can happen in a game, and how each thing is remembered. These are a stored format."""

from domain.events import facts_among
from domain.games.coree1950.facts import combat, forces, movement, turn

FACTS = facts_among(member for module in (turn, forces, movement, combat) for member in vars(module).values())
