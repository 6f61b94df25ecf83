from tutor.tools.survey import survey

__all__ = ["survey"]
