"""One-click answers to the questions that have few."""

from collections.abc import Callable

from domain.games.red_beach_one.aids.grids import coastal_columns
from domain.games.red_beach_one.results import COMBAT_RESULTS
from domain.games.red_beach_one.rules.procedure import Play
from domain.tableside import Form
from domain.tableside.waits import Question
from domain.view.aids import Key, Keypad

_LABELS = {"given": "{}", "first": "{}", "lone": "{}", "support": "Add {}"}
"""The verbs whose one value is picked from a keypad, each with the wording of a key."""
_MOST_NUMBERS, _WIDEST_RANGE = 13, 40
_SIGNS = 4
"""Nothing, D, R and DR. A row of the CRT's keypad has each, without and then with a star."""


def keypads(play: Play, question: Question, accepts: Callable[[str], bool]) -> tuple[list[Keypad], list[str]]:
    """The keypads, and the forms whose every answer is on one."""
    pads, answered = [], []
    for form in question.forms:
        if form.verb == "coastal":
            pads.append(Keypad([Key(f"Fire on column {one}", f"coastal {one}") for one in coastal_columns(play)]))
        elif form.verb in _LABELS and len(form.parameters) == 1:
            answers, whole = _answers(form)
            keys = [Key(_LABELS[form.verb].format(one), _order(form, one)) for one in answers]
            keys = [key for key in keys if form.verb != "support" or accepts(key.order)]
            pads.append(Keypad(keys, 2 * _SIGNS if form.parameters[0].choices == COMBAT_RESULTS else 0))
            # The form for support stays, since trying one that has no key says which rule bars it.
            answered += [form.text] * (whole and form.verb != "support")
    return [pad for pad in pads if pad.keys], answered


def _order(form: Form, answer: str) -> str:
    return form.text.replace(f"{{{form.parameters[0].name}}}", answer)


def _answers(form: Form) -> tuple[list[str], bool]:
    """The answers that get a key, and whether those are all that there are."""
    [parameter] = form.parameters
    if parameter.choices == COMBAT_RESULTS:
        half = len(COMBAT_RESULTS) // 2
        return sorted(COMBAT_RESULTS, key=lambda one: COMBAT_RESULTS.index(one) % half // _SIGNS), True
    if parameter.kind == "choice":
        return list(parameter.choices), True
    if parameter.least is None or parameter.most is None or parameter.most - parameter.least > _WIDEST_RANGE:
        return [], False
    every = range(parameter.least, parameter.most + 1)
    nearest_zero = sorted(sorted(every, key=abs)[:_MOST_NUMBERS])
    return list(map(str, nearest_zero)), len(every) <= _MOST_NUMBERS
