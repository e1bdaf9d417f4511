"""The ruling sheet: one page that settles a dispute, and can be mailed back."""
