"""The text of a line, read as steps and conditions. Nothing here knows the holding."""
