"""Several suits at once."""
