"""Socket.IO: `events` lists all that is said, and `handlers` answers it."""
