"""The rules. Nothing here knows of Flask, sockets, the database or the clock."""
