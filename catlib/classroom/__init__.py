"""An experiment for people to take, and the reading of what they did."""

from catlib.classroom.page import Experiment, experiment

read_trials = None

__all__ = ["Experiment", "experiment", "read_trials"]
