"""What Prometheus is told. They are counts and times alone, and name no room or player."""

from prometheus_client import Counter, Gauge, Histogram

CONNECTIONS = Gauge("inkling_connections", "Socket.IO connections")
ROOMS = Gauge("inkling_rooms", "Rooms with somebody connected to this process")
WINS = Counter("inkling_wins", "Rounds won, alone or in a room")
REFUSALS = Counter("inkling_refusals", "Messages that were refused", ["event"])
HANDLING = Histogram(
    "inkling_message_seconds",
    "Time to handle a message",
    ["event"],
    buckets=(0.0005, 0.001, 0.002, 0.005, 0.02, 0.1, 1),
)
LOOKS = Histogram(
    "inkling_second_look_seconds",
    "Time from ink to the large model's verdict on it",
    buckets=(0.1, 0.2, 0.4, 0.7, 1, 2, 5),
)
LAG = Histogram(
    "inkling_loop_lag_seconds",
    "How late the socket loop runs, which every answer is late by too",
    buckets=(0.002, 0.01, 0.025, 0.05, 0.1, 0.5),
)
WAITING = Gauge("inkling_waiting", "Calls in a queue", ["queue"])
REACHABLE = Gauge("inkling_reachable", "Whether a service answers", ["service"])
