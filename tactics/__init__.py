"""One suit's cards and positions, and the seven tactics. Internal to suit-tutor."""
