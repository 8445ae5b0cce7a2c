"""Measurements, each run as `python -m benchmarks.NAME`. docs/figures.md has the results."""
