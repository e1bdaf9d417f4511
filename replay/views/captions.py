"""An entry's caption and ruling, including its secret where this copy of the log reveals that."""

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
    """The entry in words. ``fact`` is its public fact, for a caller that has read it already."""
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
    """The entry's ruling as stored. The sealed one is preferred where it is revealed, since it says more."""
    return (entry.secret or {}).get("ruling") or entry.ruling


def ruling_seen(entry: Entry) -> Ruling | None:
    stored = stored_ruling(entry)
    return None if stored is None else msgspec.convert(stored, Ruling)
