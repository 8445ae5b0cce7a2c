"""What both servers allow, in seconds. gunicorn reads them before the app may be imported."""

IDLE_TIMEOUT = 90  # A live socket answers a ping every 3, so a silent one has been abandoned.
DRAIN_SECONDS = 12  # For requests, and as many again for writes. Hosts allow about thirty.
