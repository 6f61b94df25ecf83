"""From a demand to a few rules and a whole line, and back to its results."""
