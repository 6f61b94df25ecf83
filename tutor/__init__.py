"""Exact, explained lines of play for bridge suit combinations."""
