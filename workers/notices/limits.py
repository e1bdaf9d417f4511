"""How many confirmations and tests may be asked for, so that neither can flood anyone."""

from domain.errors import UnusableInput
from replay.log.store import Store
from workers.commands.seats.tokens import hash_of
from workers.notices.addresses import Address

HOUR, DAY = 3600, 86_400
MOST_FOR_SEAT = 5
"""The most confirmation emails that one seat may ask for in a day."""
MOST_FOR_MAILBOX = 3
"""The most sent to one mailbox in a day, from all games together, since its owner last confirmed one."""
MOST_FOR_SERVER = 100
"""The most confirmations that the server sends in an hour, and the most tests."""
MOST_TESTS = 10
"""The most test notices in an hour for one seat, and for one address."""


def count_confirmation(store: Store, game_id: str, address: Address) -> None:
    _count(
        store,
        "Use the link in the last one, or try again later.",
        (f"seat:{game_id}:{address.holder}", MOST_FOR_SEAT, DAY, "A seat may ask for {} confirmation emails a day"),
        (mailbox(address), MOST_FOR_MAILBOX, DAY, "An address is sent at most {} unanswered confirmations a day"),
        ("confirmations", MOST_FOR_SERVER, HOUR, "This server sends at most {} confirmation emails an hour"),
    )


def count_test(store: Store, game_id: str, address: Address) -> None:
    _count(
        store,
        "Try again later.",
        (f"tests:{game_id}:{address.holder}", MOST_TESTS, HOUR, "A seat may ask for {} test notices an hour"),
        (f"tests:{hash_of(address.text)}", MOST_TESTS, HOUR, "An address is sent at most {} test notices an hour"),
        ("tests", MOST_FOR_SERVER, HOUR, "This server sends at most {} test notices an hour"),
    )


def _count(store: Store, advice: str, *limits: tuple[str, int, int, str]) -> None:
    """Add one to each counter in turn. Raises ``UnusableInput`` at the first that is past its limit."""
    for counter, most, seconds, excess in limits:
        if store.count(counter, seconds) > most:
            raise UnusableInput(f"{excess.format(most)}. {advice}")


def mailbox(address: Address) -> str:
    """One counter for the spellings that commonly reach one mailbox: any case, any ``+tag``, and Gmail's dots."""
    name, _, host = address.text.lower().partition("@")
    if host in ("gmail.com", "googlemail.com"):
        name, host = name.replace(".", ""), "gmail.com"
    return "mailbox:" + hash_of(f"{name.partition('+')[0]}@{host}")
