"""Rooms on the socket: who is here, what each is sent, and keeping up with other servers."""
