"""Every seating fact, by the name that it is stored under."""

from domain.events import facts_among
from domain.seating import lineage, standing_orders, state
from domain.seating.disputes import facts

SEATING_FACTS = facts_among(
    member for module in (state, facts, lineage, standing_orders) for member in vars(module).values()
)

SECRET_THROWS = (state.RolledInSecret.name, state.DrawnInSecret.name)
THROWS = (state.Rolled.name, state.StatedRoll.name, state.Drawn.name, *SECRET_THROWS)
