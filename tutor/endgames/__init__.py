"""Femkort and Schnapsen endgames."""
