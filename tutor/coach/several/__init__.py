"""The coach for several suits played together."""
