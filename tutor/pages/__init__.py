"""HTML lessons and reports."""
