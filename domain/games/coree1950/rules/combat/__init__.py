"""8: combat."""
