"""Things to learn: stimuli, and the category that each belongs to."""

from catlib.tasks.concepts import CONCEPTS, concept, redundant_cues
from catlib.tasks.ill_defined import five_four
from catlib.tasks.six_types import CUBE, TYPES, in_words, shepard, shepard_type
from catlib.tasks.task import Task

__all__ = [
    "CONCEPTS",
    "CUBE",
    "TYPES",
    "Task",
    "concept",
    "five_four",
    "in_words",
    "redundant_cues",
    "shepard",
    "shepard_type",
]
