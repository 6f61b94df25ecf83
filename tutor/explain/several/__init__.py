"""Several suits in words."""
