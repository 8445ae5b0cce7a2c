"""Inkling's models, as a library. Each subpackage loads its own weights, on first use."""
