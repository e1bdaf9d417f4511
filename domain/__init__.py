"""The rules of every game, and what they have in common. No I/O, clock, randomness or framework."""
