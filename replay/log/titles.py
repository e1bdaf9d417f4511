"""The title that an owner gives a game. It is kept beside the log, whose own title cannot change."""

from replay.log.store import Listing, Store

GIVEN_TITLE = "title"
"""The private value that holds it. The game's row cannot, since each append rewrites the row."""


def given_title(store: Store, listing: Listing) -> str:
    """Empty if the game was never renamed."""
    return "" if listing.kind == "game" else store.private(listing.id).get(GIVEN_TITLE, "")


def title_of(store: Store, listing: Listing) -> str:
    return given_title(store, listing) or listing.title
