"""What the table adds to an answer: the facts as read, entries, and how the book differs."""
