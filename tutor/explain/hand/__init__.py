"""A plan for a whole hand, as a teacher tells it."""
