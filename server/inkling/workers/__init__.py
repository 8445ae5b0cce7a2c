"""Slow work, off the socket loop: the pool, its queues, and the processes that it runs."""
