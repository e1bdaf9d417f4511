"""What the routes for a seat's notices answer."""

from typing import Literal, TypedDict

from workers.notices.addresses import State
from workers.notices.transports.failures import Fault


class LastNotice(TypedDict):
    outcome: Literal["sending", "sent", Fault]
    at: str
    next_try: str | None


class SavedAddress(TypedDict):
    address: str | None
    address_state: State | None
    last_notice: LastNotice | None


class StandingOrders(TypedDict):
    text: str
    help: list[str]


class Arrangements(SavedAddress):
    seat: str
    position: int
    standing: StandingOrders | None
    email: bool
    webhook_hosts: list[str]


class Confirmed(TypedDict):
    address_state: Literal["confirmed"]


class Sending(TypedDict):
    status: Literal["sending"]


class QueuedMail(TypedDict):
    status: Literal["queued"]
    detail: str
