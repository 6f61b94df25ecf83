"""The planner, the exhaustive search and the machinery under both."""
