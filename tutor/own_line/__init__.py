"""A player's own line: from his words to rules for this holding, and what they are worth."""

from tutor.own_line.grades import Grade, grade, grader
from tutor.own_line.sections import grade_sections
from tutor.own_line.text.fields import LINE_FIELDS, read_own_lines
from tutor.own_line.text.rows import lines_in
from tutor.own_line.text.written import Written

__all__ = [
    "LINE_FIELDS",
    "Grade",
    "Written",
    "grade",
    "grade_sections",
    "grader",
    "lines_in",
    "read_own_lines",
]
