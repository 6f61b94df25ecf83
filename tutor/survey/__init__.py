"""The documented names of the survey, whose code is in `tutor.tools.survey`."""
