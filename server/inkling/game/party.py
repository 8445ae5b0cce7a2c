"""Who is in a room, who is connected, and who is its host."""

from collections.abc import Collection, Mapping
from random import Random

from msgspec import Struct

from inkling.game import names
from inkling_models.errors import InputError

MOST_MEMBERS = 150
RELOAD = 5  # Seconds that a round waits for somebody who has gone.
HOST_AWAY = 20  # Seconds before the role passes on.
LONG_GONE = 600  # Seconds after which a member gives way to a newcomer in a full room.


class Member(Struct):
    id: str  # What the others know them by.
    player: str  # From their cookie. It proves who they are, and is never sent out.
    name: str
    plays: bool
    left_at: float
    servers: list[str] = []  # The processes that they are connected to.

    def around(self, now: float, grace: float = RELOAD) -> bool:
        return bool(self.servers) or now - self.left_at < grace


class Party(Struct):
    language: str = "en"  # Of made-up names.
    members: list[Member] = []
    founder: str = ""
    host: str = ""
    locked: bool = False
    removed: list[str] = []  # Players, who may not come back.

    def find(self, player: str) -> Member | None:
        return next((each for each in self.members if each.player == player), None)

    def join(self, player: str, name: str | None, plays: bool, now: float, rng: Random) -> Member:
        """Return a player's membership, old or new. Without a name they get a made-up one."""
        if member := self.find(player):
            return member
        self.check_admission(player)
        staying = self.members
        if len(staying) >= MOST_MEMBERS:
            staying = [x for x in staying if x.around(now, LONG_GONE) or x.id == self.founder]
        if len(staying) >= MOST_MEMBERS:
            raise InputError("a room holds at most {most} people", "roomFull", most=MOST_MEMBERS)
        taken = [each.name for each in staying]
        name = (
            names.made_up(taken, self.language, rng) if name is None else names.checked(name, taken)
        )
        member = Member(f"{rng.getrandbits(48):012x}", player, name, plays, now)
        self.members = [*staying, member]
        self.founder = self.founder or member.id
        self.host = self.host or member.id
        return member

    def check_admission(self, player: str) -> None:
        if player in self.removed:
            raise InputError("the host has removed you from this room", "removed")
        if self.locked:
            raise InputError("the host has locked this room", "locked")

    def take_part(self, member: Member, plays: bool, name: str | None) -> None:
        if name is not None:
            others = [each.name for each in self.members if each is not member]
            member.name = names.checked(name, others)
        member.plays = plays

    def remove(self, member_id: str) -> None:
        if member_id in (self.founder, self.host):
            raise InputError("whoever opened or hosts the room cannot be removed", "notAllowed")
        self.removed += [each.player for each in self.members if each.id == member_id]
        self.members = [each for each in self.members if each.id != member_id]

    def leave(self, player: str) -> None:
        self.members = [each for each in self.members if each.player != player]

    def rightful_host(self, now: float) -> str:
        """The founder whenever they are here, so that a teacher gets the class back."""
        # Players first, since a watcher may be only a screen on a wall.
        present = [x.id for x in sorted(self.members, key=lambda x: not x.plays) if x.servers]
        if self.founder in present:
            return self.founder
        staying = any(x.id == self.host and x.around(now, HOST_AWAY) for x in self.members)
        return self.host if staying or not present else present[0]

    def corrections(
        self, server: str, here: Collection[str], dead: Collection[str]
    ) -> list[tuple[Member, list[str]]]:
        """Return those whose connections are not as listed, given who is `here` on one server."""
        found = []
        for member in self.members:
            elsewhere = [each for each in member.servers if each != server and each not in dead]
            servers = sorted([*elsewhere, server] if member.id in here else elsewhere)
            if servers != member.servers:
                found.append((member, servers))
        return found

    def empty_since(self, dead: Mapping[str, float]) -> float | None:
        """Return when the last connection went, if none is left. `dead` gives when servers did."""
        servers = [server for each in self.members for server in each.servers]
        if any(server not in dead for server in servers):
            return None
        times = [*(each.left_at for each in self.members), *(dead[each] for each in servers)]
        return max(times, default=None)
