"""Measurements, each run as `python -m benchmarks.NAME`. docs/development.md lists them."""
