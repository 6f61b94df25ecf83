"""Whole questions answered, as Python values and as JSON."""
