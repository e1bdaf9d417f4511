"""Reads a store's list of games across its pages."""

from collections.abc import Iterator

from replay.log.store import Listing, Store

PAGE = 500


def every_game(store: Store) -> Iterator[Listing]:
    """Every game's row, listed or not, newest first."""
    page = store.games(PAGE, unlisted=True)
    yield from page.listings
    while page.next is not None:
        page = store.games(PAGE, page.next, unlisted=True)
        yield from page.listings
