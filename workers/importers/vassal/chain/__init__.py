"""Makes one game of many logs: reads them, puts them in order, and stores them as lines of play."""

from workers.importers.vassal.chain.batch import Batch, Progress, read_batch
from workers.importers.vassal.chain.planning import Choices, Plan, plan
from workers.importers.vassal.chain.storing import store_batch

__all__ = ["Batch", "Choices", "Plan", "Progress", "plan", "read_batch", "store_batch"]
