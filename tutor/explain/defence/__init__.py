"""The defenders' side: false cards, and the mistakes that people make."""
