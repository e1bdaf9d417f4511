"""7: movement, supply and stacking."""
