from tutor.tools.survey.running import survey

__all__ = ["survey"]
