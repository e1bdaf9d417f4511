from replay.log.store import Store
from workers.commands import Accepted, Fork, Resume


def fork(store: Store, command: Fork) -> Accepted:
    raise NotImplementedError


def resume(store: Store, command: Resume) -> Accepted:
    raise NotImplementedError
