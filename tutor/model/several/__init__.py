"""The nouns of several suits played together."""
