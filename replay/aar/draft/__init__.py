"""A report as Markdown to edit anywhere. ``replay.aar.writers.draft`` writes one, and this package sets it."""
