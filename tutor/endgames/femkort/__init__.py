"""Femkort: open hands, no trumps, and only the last trick counts."""
