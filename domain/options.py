"""What players choose when they create a game: optional rules, and values that the text leaves to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from domain.errors import UnusableInput, did_you_mean
from domain.waiting import Parameter

OFF, ON = "off", "on"
_SWITCH = {"yes": ON, "true": ON, "no": OFF, "false": OFF}


class OptionError(UnusableInput):
    """A fault in the options chosen. The message names them by id, and ``titled`` by title, as a form shows them."""

    def __init__(self, wording: Callable[..., str], *options: "Option") -> None:
        """``wording`` is given a name for each of ``options``."""
        super().__init__(wording(*(f"'{option.id}'" for option in options)))
        self.options = [option.id for option in options]
        self.titled = wording(*(f"“{option.title}”" for option in options))


@dataclass(frozen=True, slots=True)
class Option:
    """One choice offered when a game is created. It is *taken* when its value is not its default."""

    id: str
    rule: str
    title: str
    summary: str
    group: str = ""
    """The heading that it is listed under, such as the side that it favours."""
    choices: Mapping[str, str] = field(default_factory=lambda: {OFF: "Not used", ON: "Used"})
    """Labels by value. The first is the default."""
    typed: Parameter | None = None
    """For a value that is typed and not picked, what it may be. ``usual`` is then the default."""
    usual: str = ""
    requires: Mapping[str, str] = field(default_factory=dict)
    """The options that must be taken with it, each with the reason."""
    excludes: Mapping[str, str] = field(default_factory=dict)
    seats: tuple[str, ...] = ()
    """Who sits at the table when it is taken, if that changes."""

    @property
    def default(self) -> str:
        return self.usual if self.typed else next(iter(self.choices))

    def switched_on(self) -> str:
        """The value that is meant when the option is only named."""
        if not self.typed and len(self.choices) == 2:
            return list(self.choices)[1]
        wanted = self.typed.fault("") if self.typed else f"Choose {', '.join(self.choices)}."
        raise OptionError(lambda it: f"The option {it} needs a value: write '{self.id}=VALUE'. {wanted}", self)

    def read(self, text: str) -> str:
        """The value in its standard spelling."""
        if self.typed:
            if text.strip() == self.usual:
                return self.usual
            if fault := self.typed.fault(text):
                raise OptionError(lambda it: f"The option {it} cannot be '{text}'. {fault}", self)
            return str(self.typed.value(text))
        known = {value.casefold(): value for value in self.choices}
        word = text.strip().casefold()
        if value := known.get(word) or known.get(_SWITCH.get(word, "")):
            return value
        raise OptionError(lambda it: f"The option {it} has no choice '{text}'. Choose {', '.join(self.choices)}.", self)


def chosen(title: str, options: Sequence[Option], wanted: Mapping[str, str]) -> dict[str, str]:
    """The value of each option that is taken. Raises ``UnusableInput``, with the reason, if they do not go together."""
    register = {option.id: option for option in options}
    for name in wanted:
        if name not in register:
            listed = f"Its options are: {', '.join(register)}." if register else "It has none."
            raise UnusableInput(f"{title} has no option '{name}'. {did_you_mean(name, register) or listed}")
    values = {name: option.read(wanted[name]) for name, option in register.items() if name in wanted}
    taken = {name: value for name, value in values.items() if value != register[name].default}
    for name in taken:
        option = register[name]
        for other, why in option.requires.items():
            if other not in taken:
                raise _conflict(option, "needs", register[other], f"{why} Add it, or drop one.")
        for other, why in option.excludes.items():
            if other in taken:
                raise _conflict(option, "excludes", register[other], f"{why} Drop one of them.")
    return taken


def _conflict(option: Option, verb: str, other: Option, advice: str) -> OptionError:
    return OptionError(lambda one, two: f"The option {one} {verb} {two} ({option.rule}). {advice}", option, other)
