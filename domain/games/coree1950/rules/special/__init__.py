"""9: airborne drops, landings and China's intervention."""
