"""The suits of a whole deal, and the review of its play."""
