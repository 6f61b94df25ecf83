"""What stands beside an answer on a page: its tree, its odds, and the line at work."""
