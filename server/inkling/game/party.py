"""Who is in a room, who is connected, and who is its host."""

from collections.abc import Collection, Mapping
from random import Random

from msgspec import Struct

from inkling.game import names
from inkling_models.errors import InputError

MOST_MEMBERS = 150
NOBODY = "nobody"  # The founder or host, once they have deleted their data.
RELOAD = 5  # Seconds that a round waits for somebody who has gone.
HOST_AWAY = 20  # Seconds before the role passes on.
LONG_GONE = 600  # Seconds after which a member gives way to a newcomer in a full room.


class Member(Struct):
    id: str  # What the others know them by.
    player: str  # From their cookie. It proves who they are, and is never sent out.
    name: str
    plays: bool
    left_at: float
    servers: list[str] = []  # The processes that they are connected to, but for big screens.

    def around(self, now: float, grace: float = RELOAD) -> bool:
        return bool(self.servers) or now - self.left_at < grace


class Party(Struct):
    language: str = "en"  # Of made-up names.
    members: list[Member] = []
    founder: str = ""
    host: str = ""
    locked: bool = False
    removed: list[str] = []  # Players, who may not come back.
    former: list[Member] = []  # Whoever left or was removed. They come back as who they were.
    closed: bool = False

    @property
    def everyone(self) -> list[Member]:
        return [*self.members, *self.former]

    def find(self, player: str) -> Member | None:
        """Return a player's membership, present or former."""
        return next((each for each in self.everyone if each.player == player), None)

    def has(self, member_id: str) -> bool:
        return any(each.id == member_id for each in self.members)

    def knows(self, member_id: str) -> bool:
        return any(each.id == member_id for each in self.everyone)

    def may_watch(self, member_id: str) -> bool:
        """Say whether a member's big screen may show the room. It stays on when they leave."""
        return any(x.id == member_id and x.player not in self.removed for x in self.everyone)

    def join(self, player: str, name: str | None, plays: bool, now: float, rng: Random) -> Member:
        """Return a player's membership, old or new. Without a name they get a made-up one."""
        member = self.find(player)
        if member and self.has(member.id):
            return member
        self.check_admission(player)
        if member is None:
            self._make_space(now)
            member = Member(f"{rng.getrandbits(48):012x}", player, "", plays, now)
        taken = [each.name for each in self.members]
        if name is not None:
            member.name, member.plays = names.checked(name, taken), plays
        elif not member.name or member.name in taken:
            member.name = names.made_up([x.name for x in self.everyone], self.language, rng)
        member.plays, member.left_at = member.plays and plays, now
        self.former = [each for each in self.former if each is not member]
        self.members = [*self.members, member]
        self.founder = self.founder or member.id
        self.host = self.host or member.id
        return member

    def check_admission(self, player: str) -> None:
        if self.closed:
            raise InputError("this class is closed: its teacher deleted their data", "closed")
        if player in self.removed:
            raise InputError("the host has removed you from this room", "removed")
        if self.locked and self.find(player) is None:
            raise InputError("the host has locked this room", "locked")

    def take_part(self, member: Member, plays: bool, name: str | None) -> None:
        if name is not None:
            others = [each.name for each in self.members if each is not member]
            member.name = names.checked(name, others)
        member.plays = plays

    def remove(self, member_id: str, removed: bool = True) -> None:
        """Put somebody out and keep them out, or else let them come back."""
        if removed and member_id in (self.founder, self.host):
            raise InputError("whoever opened or hosts the room cannot be removed", "notAllowed")
        for player in [each.player for each in self.everyone if each.id == member_id]:
            if not removed:
                self.removed = [each for each in self.removed if each != player]
            elif player not in self.removed:
                self.removed = [*self.removed, player]
                self.leave(player)

    def leave(self, player: str) -> None:
        for member in [each for each in self.members if each.player == player]:
            member.servers = []
            self.members.remove(member)
            self.former.append(member)

    def forget(self, player: str) -> None:
        self.removed = [each for each in self.removed if each != player]
        if member := self.find(player):
            self._drop(member)
            self.founder = NOBODY if self.founder == member.id else self.founder
            self.host = NOBODY if self.host == member.id else self.host

    def expect_back(self, lost_at: float, now: float) -> None:
        """Whoever was here when the connections were lost is given time to come back too."""
        for member in self.members:
            if member.around(lost_at):
                member.left_at = now

    def rightful_host(self, now: float) -> str:
        """The founder whenever they are here, so that a teacher gets the class back."""
        # Players first, since a watcher may not be looking.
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
        times = [dead[each] for each in servers] or [each.left_at for each in self.members]
        return max(times, default=None)

    def _make_space(self, now: float) -> None:
        if len(self.everyone) < MOST_MEMBERS:
            return
        gone = [*self.former, *(x for x in self.members if not x.around(now, LONG_GONE))]
        oldest = next((each for each in gone if each.id != self.founder), None)
        if oldest is None:
            raise InputError("a room holds at most {most} people", "roomFull", most=MOST_MEMBERS)
        self._drop(oldest)

    def _drop(self, member: Member) -> None:
        self.members = [each for each in self.members if each is not member]
        self.former = [each for each in self.former if each is not member]
