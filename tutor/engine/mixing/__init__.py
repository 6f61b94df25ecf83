"""The line, or the mix of lines, for matchpoints and IMPs."""
