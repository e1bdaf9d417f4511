"""The JSON that routes give, where no class of the game or the log already says it. Tests hold these to the truth."""
