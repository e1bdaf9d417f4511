"""An entry in words, with its secret if this copy of the log has that open."""

from dataclasses import replace
from typing import Any

import msgspec

from domain.events import Fact
from domain.match import Match
from domain.rulings import Ruling
from domain.seating.standing_orders import StandingOrders
from domain.view.captions import Caption
from replay.log.codec import FactReader, ruling_of
from replay.log.entry import Entry


def caption_of(entry: Entry, match: Match, fact: Fact[Any] | None = None) -> Caption:
    """``fact`` is the entry's public one, for a caller that has read it already."""
    public = match.caption(fact or FactReader.of(match.edition).fact(entry), ruling_of(entry))
    secret = entry.secret and FactReader.of(match.edition).secret(entry)
    if not secret or isinstance(secret, StandingOrders):
        return public
    sealed = match.caption(secret, ruling_seen(entry))
    return replace(
        public,
        text=f"{public.text} Under seal: {sealed.text}" if sealed.text not in ("", public.text) else public.text,
        pieces=list(dict.fromkeys([*public.pieces, *sealed.pieces])),
        quiet=public.quiet and sealed.quiet,
        anchor=public.anchor or sealed.anchor,
    )


def stored_ruling(entry: Entry) -> dict[str, Any] | None:
    """The sealed ruling where it is open, since that is the fuller one."""
    return (entry.secret or {}).get("ruling") or entry.ruling


def ruling_seen(entry: Entry) -> Ruling | None:
    stored = stored_ruling(entry)
    return None if stored is None else msgspec.convert(stored, Ruling)
