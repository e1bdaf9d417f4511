"""Reads a request's ``Idempotency-Key``. Where the request issues tokens, only hashes of the key leave here."""

import secrets
from hashlib import sha256

from flask import request

from service.api.support.access import shown_token_hash
from service.api.support.operations import sent_headers
from workers.commands.messages import Retry
from workers.commands.seats.tokens import hash_of


def write_key() -> str:
    """The idempotency key of an order or a remark. A request without one gets a random key, and so is no retry."""
    return sent_headers().get("key") or secrets.token_hex(16)


def key_hash() -> str | None:
    """The hash of a token-issuing request's key and path, or ``None`` if it has no key."""
    key = sent_headers().get("key")
    return hash_of(f"{request.path} {key}") if key else None


def retry(token_hashes: dict[str, str], body: bytes | None = None) -> Retry | None:
    """This try of a token-issuing request, if it has a key. Read the body first: each route has its own size limit."""
    if (hashed := key_hash()) is None:
        return None
    asked = f"{shown_token_hash()} {request.full_path} ".encode() + (request.get_data() if body is None else body)
    return Retry(hashed, sha256(asked).hexdigest(), token_hashes)
