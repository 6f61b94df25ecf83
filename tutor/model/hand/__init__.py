"""A whole hand in notrump: the question, and the plan that answers it."""
