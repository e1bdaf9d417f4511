"""What the routes for taking a seat and giving orders answer."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from domain.offers import Barred
from domain.view.aids import Aids
from domain.view.guides import Guided
from domain.view.seat import SeatView
from domain.view.workings import Odds
from domain.waiting import Choice, Parameter, Switch
from replay.log.entry import Entry
from service.api.support.operations import Answer


class Done(TypedDict):
    position: int


class Joined(Done):
    token: str
    seat: str


class ReplacedToken(Done):
    token: str
    holder: str
    link: str


class TakenOrder(Done):
    head: str
    events: list[Entry]


class Queued(TypedDict):
    """No worker has answered yet. The command takes effect once. Keep any tokens, since they are not sent again."""

    status: Literal["queued"]
    detail: str
    no_worker: bool
    command: str


class QueuedToken(Queued):
    token: str
    seat: NotRequired[str]
    holder: NotRequired[str]
    link: NotRequired[str]


def queued(content: type = Queued) -> Answer:
    return Answer(202, content, ("Location", "Retry-After"))


@dataclass(frozen=True)
class ShownParameter(Parameter):
    many: bool = False


@dataclass(frozen=True)
class ShownPrompt(Guided):
    """An order with free values. Only a table-side game gives its ``hints``, ``leads``, ``repeats`` and ``rolls``."""

    parameters: tuple[ShownParameter, ...]


class Throw(TypedDict):
    dice: int
    sides: int


class Offer(TypedDict):
    """What a seat may do now. Send ``position`` as an order's ``expected``."""

    position: int
    head: str
    seat: str | None
    waiting: str | None
    orders: list[str]
    choices: list[Choice]
    barred: list[Barred]
    undo: bool
    pause: int | None
    question: str | None
    rule: str | None
    prompts: list[ShownPrompt]
    asides: list[ShownPrompt]
    throw: Throw | None
    aids: NotRequired[Aids]
    table: NotRequired[SeatView]


class Chances(TypedDict):
    position: int
    order: str
    odds: Odds | None


class Consequences(Chances):
    switches: list[Switch]
    warning: list[str]
