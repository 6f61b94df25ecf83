"""Matchpoints and IMPs, in words."""
