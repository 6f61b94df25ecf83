"""The nouns that every part shares: the question, layouts, a trick, a line, and errors."""
