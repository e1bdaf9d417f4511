"""The expected values were worked out in a shell, with printf and sha256sum.

The digest of ["abab…ab",7,[["A","x"],["B","y"]],0] is e9cc8a83 815536ad 64b5392a 7dc25b86 25d8189f 13acece0 3341377f
87b4553e, and that of the next block begins c9f96792 79753431.
"""

from domain.chance.proofs import link_above, pick

LINK = "ab" * 32
ENTROPY = {"B": "y", "A": "x"}


def test_a_link_is_the_digest_of_the_bytes_of_the_next():
    assert link_above("00" * 32) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


def test_values_are_the_words_of_each_block_in_turn():
    assert pick(LINK, 7, ENTROPY, 6, times=10) == [1, 3, 2, 4, 1, 0, 1, 0, 0, 3]


def test_words_that_would_favour_low_values_are_passed_over():
    assert pick(LINK, 7, ENTROPY, 2**31 + 1, times=2) == [0x64B5392A, 0x7DC25B86]
