"""A VASSAL module and logs made from our own art, for the examples, the tests and the benchmarks."""

from examples.vassal.play import Example, write_example

__all__ = ["Example", "write_example"]
