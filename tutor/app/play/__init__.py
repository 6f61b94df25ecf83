"""The live card table, at which the user plays two hands or all four."""
