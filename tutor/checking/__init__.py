"""The scorer of record. It shares only the model with the engine."""
