"""The work that `make bench` times, a module for each part of the book."""
