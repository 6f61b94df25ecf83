"""A whole hand as it is typed: the cards, the play, and what the bidding told."""
