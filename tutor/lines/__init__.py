"""Lines of play: as complete graphs, as a few rules, and scored by replay."""
