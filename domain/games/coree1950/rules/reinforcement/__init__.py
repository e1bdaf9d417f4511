"""6: reinforcement and reorganisation."""
