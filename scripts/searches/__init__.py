"""The searches that `make refit` runs, a module for each part of the book."""
