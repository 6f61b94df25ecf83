"""Sets of layouts, in a player's words and in tables."""
