"""Slow work, off the socket loop: the pool, and the child that it runs."""
