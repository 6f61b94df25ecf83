"""The words of a line."""
