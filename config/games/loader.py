"""What a game's package provides, so that its data can be read, written out and compared."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

from config.readers.merge import DataFiles

Source = Literal["printed", "derived", "reconstructed"]


class Loader(Protocol):
    @property
    def FILES(self) -> tuple[str, ...]:
        """The files that an owner may supply."""

    @property
    def BLANKS(self) -> Mapping[str, bytes]:
        """An empty template for each file that is not bundled."""

    def read_tables(self, files: DataFiles) -> dict[str, Any]: ...

    def bundled_sources(self, files: DataFiles) -> dict[str, str]: ...

    def named_values(self, data: Mapping[str, Any]) -> dict[str, Any]: ...
