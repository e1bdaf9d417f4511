"""Facts, and the events that carry them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from domain.rulings import Ruling

S = TypeVar("S")


class Fact(Generic[S]):
    """Something that happened in a game.

    A subclass is a frozen dataclass of plain JSON values, declared with the name that it is stored under:
    ``class Moved(Fact[State], name="moved")``. That name and its fields are a stored format. To change
    them, raise ``version`` and teach ``upgrade`` the step.
    """

    name: ClassVar[str]
    version: ClassVar[int] = 1
    omits_defaults: ClassVar[bool] = False
    """Whether it is stored without the fields, at any depth, that hold their defaults. Those then never change."""

    def __init_subclass__(cls, name: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if name:
            cls.name = name

    def apply(self, state: S) -> None:
        """Change ``state`` by this fact. It consults no rule and no table, so old logs replay under any rules."""

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """The data of ``version`` as the next version would have written it."""
        raise ValueError(f"'{cls.name}' has never had a version {version}")


FactTypes = Mapping[str, type[Fact[Any]]]


def facts_among(members: Iterable[object]) -> FactTypes:
    """The fact classes among a module's members, by stored name."""
    classes = (member for member in members if isinstance(member, type) and issubclass(member, Fact))
    return {cls.name: cls for cls in classes if hasattr(cls, "name")}


@dataclass(frozen=True, slots=True)
class Secret:
    """The sealed part of an event: a second fact, which only ``seats`` may see until it is opened."""

    seats: tuple[str, ...]
    fact: Fact[Any]
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """A fact, with the ruling behind it and its sealed part, if it has them."""

    fact: Fact[Any]
    ruling: Ruling | None = None
    secret: Secret | None = None
