"""Matchpoints and IMPs: lines that are judged against each other, layout by layout."""
