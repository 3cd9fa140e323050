"""An experiment for people to take, and the reading of what they did."""

from catlib.classroom.page import Experiment, experiment
from catlib.classroom.reading import ClassStudy, read_trials

__all__ = ["ClassStudy", "Experiment", "experiment", "read_trials"]
