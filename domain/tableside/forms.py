"""The shapes that an order may take, and the reading of an order against them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from domain.errors import Refusal, did_you_mean
from domain.spelling import Spellings, with_zeros
from domain.waiting import Parameter, Prompt

Values = Mapping[str, int | str]
Filling = list[tuple[Parameter, str]]
"""Each parameter of a form, with the words typed for it."""

MOST_WORDS = 120
_MOST_WAYS = 2000


def number(name: str, label: str, least: int, most: int, likely: Iterable[int] = ()) -> Parameter:
    return Parameter(name, label, "number", least, most, likely=tuple(map(str, likely)))


def choice(name: str, label: str, choices: Iterable[str], likely: Iterable[str] = ()) -> Parameter:
    return Parameter(name, label, "choice", choices=tuple(choices), likely=tuple(likely))


def text(name: str, label: str, likely: Iterable[str] = ()) -> Parameter:
    return Parameter(name, label, "text", likely=tuple(likely))


@dataclass(frozen=True, slots=True)
class Form:
    """An order's text, in which each parameter's ``{name}`` stands as a word of its own."""

    text: str
    label: str
    parameters: Sequence[Parameter] = ()
    rule: str = ""
    """By default, the rule of the question that it answers."""
    declares: str = ""
    """For a fact that the referee cannot see, its topic. It is then numbered, and can be corrected."""
    voidable: bool = False
    """That a correction may strike the fact out, as well as change it."""

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0]

    @property
    def usage(self) -> str:
        return self.text.format_map({one.name: one.name.upper() for one in self.parameters})

    @property
    def can_be_filled(self) -> bool:
        return all(one.choices for one in self.parameters if one.kind == "choice")

    def prompt(self, rule: str) -> Prompt:
        return Prompt(self.text, self.label, tuple(self.parameters), self.rule or rule)

    def kept(self, rule: str) -> "Form":
        """The form as it is stored with a declared fact: only what a later correction needs."""
        plain = [Parameter(one.name, one.label, one.kind, one.least, one.most, one.choices) for one in self.parameters]
        return replace(self, rule=self.rule or rule, parameters=plain)


@dataclass(frozen=True, slots=True)
class Answer:
    seat: str
    form: str
    """The text of the form that it filled."""
    values: Values = field(default_factory=dict)
    fact: int | None = None
    """Its number, if it is a declaration."""

    @property
    def verb(self) -> str:
        return self.form.partition(" ")[0]

    @property
    def order(self) -> str:
        return self.form.format_map(self.values)

    def number(self, name: str) -> int:
        return int(self.values[name])

    def word(self, name: str, default: str = "") -> str:
        return str(self.values.get(name, default))

    def names(self, name: str, among: Iterable[str], rule: str) -> list[str]:
        """A text parameter read as a list with commas, each item once and each of them ``among``."""
        known = list(dict.fromkeys(among))
        spellings, names = Spellings(known), []
        for item in filter(None, map(str.strip, self.word(name).split(","))):
            if (found := spellings.find(item)) is None:
                listed = f"Choose among {', '.join(known[:12])}." if known else "There is none."
                raise Refusal(rule, f"'{item}' cannot be named here.", did_you_mean(item, known) or listed)
            names.append(found)
        if not names or len(set(names)) < len(names):
            raise Refusal(rule, f"Found '{self.word(name)}'.", "Name at least one, each once, with commas between.")
        return names


def read(order: str, forms: Sequence[Form], seat: str, rule: str) -> tuple[Form, Answer] | None:
    """The first form that the order fills, or ``None`` if it has the shape of none.

    Look-alike spellings count only if no form takes the order as typed, and they give it just one meaning.
    Raises ``Refusal`` if it has the shape of a form, with a value that will not do.
    """
    misfits: list[tuple[Form, Filling]] = []
    for form, filled in _ways_to_fill(forms, order.split()):
        if not _wrong(filled):
            return form, _answer(seat, form, filled)
        misfits.append((form, filled))
    if not misfits:
        return None
    respelt = ((form, [(one, _respelt(one, typed)) for one, typed in filled]) for form, filled in misfits)
    meanings = [(form, _answer(seat, form, filled)) for form, filled in respelt if not _wrong(filled)]
    if len({answer.order for _, answer in meanings}) == 1:
        return meanings[0]
    nearest = misfits[0][0]
    (parameter, typed), *_ = min((_wrong(filled) for form, filled in misfits if form is nearest), key=len)
    raise Refusal(nearest.rule or rule, f"{parameter.label} cannot be '{typed}'.", parameter.fault(typed))


def _ways_to_fill(forms: Sequence[Form], words: Sequence[str]) -> Iterator[tuple[Form, Filling]]:
    # A form with more fixed words goes first, or `place {name} at {area}` would swallow a trailing `for {side}`.
    for form in sorted(forms, key=lambda form: len(form.parameters) - len(form.text.split())):
        parameters = {f"{{{one.name}}}": one for one in form.parameters}
        for filled in islice(_fillings(form.text.split(), words, parameters), _MOST_WAYS):
            yield form, filled


def _wrong(filled: Filling) -> Filling:
    return [(one, typed) for one, typed in filled if not one.admits(typed)]


def _answer(seat: str, form: Form, filled: Filling) -> Answer:
    return Answer(seat, form.text, {one.name: one.value(typed) for one, typed in filled})


def _respelt(parameter: Parameter, typed: str) -> str:
    """The number or the choice that ``typed`` looks like. Free text stays as it is."""
    return with_zeros(typed) if parameter.kind == "number" else _spellings(parameter.choices).find(typed) or typed


@lru_cache(maxsize=32)
def _spellings(choices: tuple[str, ...]) -> Spellings:
    """Cached, since a long order is tried against the same choices in thousands of ways."""
    return Spellings(choices)


def _fillings(shape: Sequence[str], words: Sequence[str], parameters: Mapping[str, Parameter]) -> Iterator[Filling]:
    """Each way of sharing the words out among the parameters, the shortest values first."""
    if not shape or len(words) < len(shape):
        if not shape and not words:
            yield []
    elif parameter := parameters.get(shape[0]):
        longest = 1 if parameter.kind == "number" else len(words) - len(shape) + 1
        for length in range(1, longest + 1):
            for rest in _fillings(shape[1:], words[length:], parameters):
                yield [(parameter, " ".join(words[:length])), *rest]
    elif shape[0].casefold() == words[0].casefold():
        yield from _fillings(shape[1:], words[1:], parameters)
