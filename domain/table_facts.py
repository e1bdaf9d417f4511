"""Every fact of the table, by the name that it is stored under."""

from domain import lineage, standing, table
from domain.business import facts
from domain.events import facts_among

TABLE_FACTS = facts_among(member for module in (table, facts, lineage, standing) for member in vars(module).values())

SECRET_THROWS = (table.RolledInSecret.name, table.DrawnInSecret.name)
THROWS = (table.Rolled.name, table.Drawn.name, *SECRET_THROWS)
