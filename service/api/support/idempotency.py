"""The idempotency key of a request that issues tokens. Only hashes of it leave this module."""

import secrets
from hashlib import sha256

from flask import request

from service.api.support import schemas
from service.api.support.access import shown_token_hash
from workers.commands.messages import Retry
from workers.commands.seats.tokens import hash_of


def write_key() -> str:
    """The idempotency key of an order or a remark. A request without one gets a random key, and so is no retry."""
    return schemas.headers(schemas.OrderHeaders()).get("key") or secrets.token_hex(16)


def key_hash() -> str | None:
    key = schemas.headers(schemas.IssuingHeaders()).get("key")
    return hash_of(f"{request.path} {key}") if key else None


def retry(token_hashes: dict[str, str]) -> Retry | None:
    """Call it once the body has been read, since each route has its own limit on that."""
    if (hashed := key_hash()) is None:
        return None
    asked = f"{shown_token_hash()} {request.full_path} ".encode() + request.get_data()
    return Retry(hashed, sha256(asked).hexdigest(), token_hashes)
