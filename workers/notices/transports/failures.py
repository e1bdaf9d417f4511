"""How sending fails, and whether the message may then be sent again."""

import ssl
from typing import Literal

Fault = Literal["unavailable", "refused", "unanswered"]
"""Only a message whose receiver was ``unavailable`` is tried again. One that is ``unanswered`` may have arrived."""


class Undelivered(Exception):
    """A message could not be sent. Players are shown ``fault`` alone. ``why`` is for the log, and holds no address.

    ``pause`` is the seconds for which the receiver has asked to be left alone.
    """

    def __init__(self, fault: Fault, why: str, pause: float = 0) -> None:
        super().__init__(why)
        self.fault, self.pause = fault, pause


def unreached(error: OSError) -> Undelivered:
    """The failure of a connection on which nothing has been sent yet."""
    if isinstance(error, ssl.SSLCertVerificationError):
        why = f"the server's certificate is not trusted ({error.verify_message}). SSL_CERT_FILE can name its authority"
        return Undelivered("refused", why)
    return Undelivered("unavailable", type(error).__name__)
