"""Files that are known by name, and read only when they are asked for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class LazyFiles(Mapping[str, bytes]):
    names: Mapping[str, str]
    """What ``read`` calls each file, by its key here."""
    read: Callable[[str], bytes]

    def __getitem__(self, key: str) -> bytes:
        return self.read(self.names[key])

    def __contains__(self, key: object) -> bool:
        return key in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)
