"""A whole hand at the table: the defence, and how the play kept to the plan."""
