"""Planning a whole hand in notrump. docs/developers/search.md has the method."""
