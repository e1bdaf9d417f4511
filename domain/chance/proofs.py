"""The arithmetic of provable dice. Given the same link, anyone gets the same faces."""

import json
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count, islice

WORD = 2**32


def link_above(link: str) -> str:
    """The previous link of the dice chain: this one's SHA-256. The next link cannot be worked out from it."""
    return sha256(bytes.fromhex(link)).hexdigest()


def tree_depth(links: int) -> int:
    """The depth of the Merkle tree that has a leaf for each link of a chain."""
    return (links - 1).bit_length()


def leaf_node(leaf: bytes) -> bytes:
    """A leaf's hash in the tree. Paths hold these and not leaves, so opening one leaf opens no other."""
    return sha256(b"\x00" + leaf).digest()


def node_above(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def root_above(leaf: str, index: int, path: Sequence[str]) -> str:
    """The root that a leaf and its path give. ``path`` holds the neighbour at each level, from the leaves up."""
    node = leaf_node(bytes.fromhex(leaf))
    for level, neighbour in enumerate(map(bytes.fromhex, path)):
        node = node_above(neighbour, node) if index >> level & 1 else node_above(node, neighbour)
    return node.hex()


def pick(link: str, number: int, entropy: Mapping[str, str], outcomes: int, times: int = 1) -> list[int]:
    """``times`` independent values in ``range(outcomes)`` for the server's throw ``number``."""
    # Words beyond the last whole multiple of the outcomes are passed over: they would favour the low values.
    fair = WORD - WORD % outcomes
    return list(islice((word % outcomes for word in _words(link, number, entropy) if word < fair), times))


def _words(link: str, number: int, entropy: Mapping[str, str]) -> Iterator[int]:
    for block in count():
        message = json.dumps([link, number, sorted(entropy.items()), block], separators=(",", ":"))
        digest = sha256(message.encode("ascii")).digest()
        for start in range(0, len(digest), 4):
            yield int.from_bytes(digest[start : start + 4], "big")
