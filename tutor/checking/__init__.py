"""The scorer of record. It shares only the model's nouns with the engine."""
