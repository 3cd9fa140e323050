"""The work that `make bench` times, and docs/performance.md reports."""
