"""The stuff of every message and explanation: figures, mentions of conditions, and prose."""
