"""Confirms an email address before it gets notices."""

import secrets

from config.settings.notices import notice_settings
from domain.errors import UnusableInput
from replay.log.store import Append, Store
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Accepted
from workers.commands.seats.tokens import hash_of, new_token
from workers.notices.addresses import ASKED, CONFIRMED, Address, addresses
from workers.notices.commands import ConfirmAddress
from workers.notices.delivery import send
from workers.notices.limits import count_confirmation, mailbox
from workers.notices.messages import Confirmation

REPEAT_AFTER = 600
"""Seconds within which giving the same address again is a retry, and sends nothing."""


def is_repeat(store: Store, game_id: str, address: Address) -> bool:
    return store.count(f"asked:{game_id}:{hash_of(address.stored)}", REPEAT_AFTER) > 1


def new_code(store: Store, game_id: str, address: Address) -> str:
    """The code for one more confirmation email, in place of any earlier one. Raises ``UnusableInput`` past a limit."""
    count_confirmation(store, game_id, address)
    code = new_token()
    store.append(game_id, Append(expected=None, private={ASKED + address.holder: address.asked_with(code)}))
    return code


def mail_code(store: Store, game_id: str, address: Address, code: str) -> None:
    """Send the confirmation email. If that fails, the address is unconfirmed again, so nobody waits for it."""
    settings = notice_settings()
    link = f"{settings.public_url}/static/mail/confirm.html#game={game_id}&code={code}"
    try:
        send(Confirmation(link), address.text, settings)
    except Exception:
        if store.private(game_id)[ASKED + address.holder] == address.asked_with(code):
            store.append(game_id, Append(expected=None, private={ASKED + address.holder: ""}))
        raise


def confirm_address(store: Store, command: ConfirmAddress) -> Accepted:
    position = StoredGame.open(store, command.game_id).head.position
    private = store.private(command.game_id)
    for holder, address in addresses(private).items():
        asked = private.get(ASKED + holder, "")
        if secrets.compare_digest(asked, f"{command.code_hash} {address.stored}"):
            if address.state(private) != "confirmed":
                store.append(command.game_id, Append(expected=None, private={CONFIRMED + holder: address.stored}))
                store.reset_count(mailbox(address))
            return Accepted(position, position)
    raise UnusableInput(
        "This link confirms no address. Only the newest one works, and only while the seat has that address. "
        "Save the address in the game's By mail tab to get another."
    )
