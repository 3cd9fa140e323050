"""The searches that `make refit` runs, a module for each part of the book."""

SEED = 100  # a chapter scores the result on other learners than these
