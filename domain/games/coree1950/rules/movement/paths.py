"""Shortest paths over the map."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence

Paths = dict[str, tuple[str, ...]]


def spread(
    starts: Iterable[str],
    links: Mapping[str, Sequence[str]] | Callable[[str], Sequence[str]],
    *,
    reach: int | None = None,
    barred: Container[str] = (),
    halting: Container[str] = (),
) -> Paths:
    """A shortest path, start included, to each zone in reach. None enters ``barred`` or goes on from ``halting``."""
    onward = links if callable(links) else links.__getitem__
    paths: Paths = {start: (start,) for start in starts}
    queue = list(paths)
    for zone in queue:
        path = paths[zone]
        if (reach is not None and len(path) > reach) or (zone in halting and len(path) > 1):
            continue
        for beyond in onward(zone):
            if beyond not in paths and beyond not in barred:
                paths[beyond] = (*path, beyond)
                queue.append(beyond)
    return paths
