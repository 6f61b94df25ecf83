"""Schnapsen endgames: the stock exhausted or closed, and the fifth trick."""
