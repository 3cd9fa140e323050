"""Things to learn: stimuli, and the category that each belongs to."""

from catlib.tasks.concepts import CONCEPTS, concept, redundant_cues
from catlib.tasks.six_types import CUBE, TYPES, shepard, shepard_type
from catlib.tasks.task import Task

__all__ = [
    "CONCEPTS",
    "CUBE",
    "TYPES",
    "Task",
    "concept",
    "redundant_cues",
    "shepard",
    "shepard_type",
]
