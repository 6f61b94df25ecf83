"""Stored problems and their regression check."""
