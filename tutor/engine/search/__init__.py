"""Which demands one line can meet, and the heaviest of them."""
