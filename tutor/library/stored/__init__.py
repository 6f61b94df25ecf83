"""A library as it is stored: read, written, migrated and updated in place."""
