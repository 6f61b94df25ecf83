"""The survey, the composers and the ablation: for the project's own upkeep."""
