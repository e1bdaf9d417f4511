"""A game's state, odds and captions as the commands and routes give them."""
