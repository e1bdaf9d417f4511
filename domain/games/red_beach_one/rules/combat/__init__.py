"""Combat: fire, support, assaults and losses."""
