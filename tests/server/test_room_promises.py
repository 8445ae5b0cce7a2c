"""What a room promises, whatever its people, their networks and its servers do, in any order."""

import json

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from inkling.game.modes import MODES
from inkling.game.party import HOST_AWAY
from inkling.game.room import HEAD_START
from inkling.live.rooms.playing import _doodle
from inkling.store.rooms import HEARTBEAT_TIMEOUT
from inkling_models import sketch
from shapes import SHAPES, SPECK, line, wire
from simulated import Tab, World, read

FOUNDER, *PLAYERS = PEOPLE = ["cookie-t", "cookie-a", "cookie-b", "cookie-c"]
SCRAWL = [line((60, 60), (900, 80), (70, 950), (950, 930), (500, 20), (30, 500), (990, 480))]
JUDGES = ["large", "large", "large", "small", "people"]
LISTED = {f"{judge}_{n}": word for n, (judge, word) in enumerate(zip(JUDGES, SHAPES, strict=False))}
PEN = (0, "#ff8800", 13)

people, servers, anyone = st.sampled_from(PEOPLE), st.integers(0, 1), st.integers(0, 11)
groups = st.sampled_from([PLAYERS, [FOUNDER], PEOPLE, PLAYERS[:1]])
spells = st.sampled_from([HOST_AWAY + 1, 9, 2])
moves = st.sampled_from(["word", "word", "scrawl", "slip", "clear", "swap"])


class Evening(RuleBasedStateMachine):
    def __init__(self, mode, classroom, listed):
        super().__init__()
        self.mode, self.classroom, self.world = mode, classroom, World()
        self.words = [f"{label} = {word}" for label, word in LISTED.items()] if listed else []
        self.known = {}  # Each player's member id, and name.
        self.deleted = set()  # Cookies, ids and names.
        self.banned, self.gone = set(), set()
        # By round and member.
        self.hidden, self.allowed, self.pinned, self.wins = set(), {}, {}, {}
        self.discarded, self.scores = set(), {}
        self.sent = {}  # The round's clock when each drawing was sent for a second look.
        self.dealt = set()

    def teardown(self):
        self.world.close()

    @property
    def room(self):
        return self.world.rooms.load(self.code)

    def online(self, screens=False):
        return [x for x in self.world.tabs if x.process and (screens or not x.screen)]

    def pick(self, number, wanted=lambda _: True):
        tabs = list(filter(wanted, self.online()))
        return tabs[number % len(tabs)] if tabs else None

    def playing(self, number, role):
        room = self.room
        return self.pick(number, lambda tab: room.role(room.party.find(tab.player)) == role)

    def enter(self, tab, server):
        tab.connect(self.world.processes[server])
        new = tab.player not in self.known and tab.player != FOUNDER and not tab.screen
        name = f"Name {next(self.world.serials)}." if new else None
        ack = tab.call("enter", code=self.code, name=name, screen=tab.screen, you=tab.id)
        if "reason" in ack:
            assert (ack["reason"] == "closed") == self.room.party.closed
            assert (ack["reason"] == "removed") == (tab.player in self.banned)
            assert ack["reason"] != "locked" or tab.player not in self.known or tab.id
            self.world.tabs.remove(tab)
            return
        assert tab.player not in self.banned
        tab.id = ack["you"]
        tab.hear("room", ack["room"])
        identity = tab.id, self.room.party.find(tab.player).name
        assert self.known.setdefault(tab.player, identity) == identity
        self.deleted -= {tab.player, identity[1]}
        if not tab.screen:
            self.ink(tab, 0, tab.points)

    def ink(self, tab, keep, points):
        tab.points, room = tab.points[:keep] + points, self.room
        sent = {"from": keep, "points": points, "pens": [PEN] if points else []}
        ack = tab.call("ink", round=tab.room["round"], **sent)
        if "reason" in ack:
            tab.points = []
            return
        key, pad = (room.round_id, tab.id), tab.connection.pad
        self.sent[tab.connection.inked_at] = (
            room.game,
            len(room.turns),
            room.elapsed(self.world.now),
        )
        if len(pad) and sketch.load().accepts(read(sketch.load(), pad.ink()), room.turn.sought):
            self.allowed.setdefault(key, set()).add(_doodle(pad.picture(), None).id)

    def command(self, do, **fields):
        """Every command is sent twice, and the second must change nothing."""
        host = self.pick(0, lambda tab: tab.id == self.room.party.host)
        if host is None or "reason" in host.call("host", do=do, **fields):
            return False
        version = self.room.version
        host.call("host", do=do, **fields)
        assert self.room.version == version
        assert host.id == self.room.moderator or do in ("start", "move_on", "pause", "end")
        return True

    @initialize(seconds=st.sampled_from([None, None, 30]))
    def begin(self, seconds):
        opener = Tab(self.world, FOUNDER)
        opener.connect(self.world.processes[0])
        self.code = opener.call("open", classroom=self.classroom)["code"]
        for number, player in enumerate(PEOPLE):
            self.open_a_tab(player, number % 2, screen=False)
        self.open_a_tab(FOUNDER, 1, screen=True)
        options = {"mode": self.mode, "seconds": seconds, "rounds": 3, "words": self.words}
        assert self.command("start", options=options)

    @rule(player=people, server=servers, screen=st.booleans())
    def open_a_tab(self, player, server, screen):
        self.world.tabs.append(Tab(self.world, player, screen))
        self.enter(self.world.tabs[-1], server)

    @rule(who=anyone, server=servers)
    def reload(self, who, server):
        if tab := self.pick(who):
            tab.disconnect()
            self.enter(tab, server)

    @rule(players=groups, seconds=spells)
    def go_offline(self, players, seconds):
        for tab in self.online():
            if tab.player in players:
                tab.disconnect()
        self.wait(seconds)

    @rule(server=servers)
    def come_back(self, server):
        for tab in [each for each in self.world.tabs if not each.process]:
            self.enter(tab, server)

    @rule(who=anyone, comes_back=st.booleans())
    def leave(self, who, comes_back):
        if tab := self.pick(who):
            assert tab.call("leave") == {}
            self.world.wait(0)
            if comes_back:
                self.open_a_tab(tab.player, 0, screen=False)

    @rule(player=st.sampled_from([*PLAYERS, *PLAYERS, FOUNDER]), server=servers)
    def delete(self, player, server):
        if player == FOUNDER:
            self.deleted |= LISTED.keys()
            if self.classroom:
                self.banned.clear()
        self.world.processes[server].forgetting.everything(player)
        self.deleted |= {player, *self.known.pop(player, ())}
        self.banned.discard(player)
        self.gone.add(player)
        self.wins = {key: win for key, win in self.wins.items() if key[1] != player}
        # Before its server has heard, a tab may still be drawing.
        if tab := self.pick(0, lambda tab: tab.player == player):
            self.ink(tab, 0, wire(SHAPES.get(tab.room["sought"], SPECK)))

    @rule(player=people, server=servers)
    def delete_a_drawing(self, player, server):
        room = self.room
        for kept in self.world.drawings.in_rounds(player, [room.round_id]).values():
            self.world.processes[server].forgetting.drawing(player, kept.id)
            self.discarded.add((room.round_id, self.known[player][0]))
            self.wins.pop((room.round_id, player), None)

    @rule(who=anyone, first=moves, then=st.lists(moves, max_size=2), outage=st.booleans())
    def draw(self, who, first, then, outage):
        if tab := self.playing(who, "draws"):
            tab.process.database.reachable = not outage
            for move in (first, *then):
                self.move(tab, move)
                tab.process.sync._frame()
            tab.process.database.recover()

    def move(self, tab, move):
        drawn = {"word": SHAPES[tab.room["sought"]], "clear": [], "slip": SPECK}.get(move, SCRAWL)
        self.ink(tab, len(tab.points) if move in ("scrawl", "slip") else 0, wire(drawn))

    @rule(who=anyone, then=moves, seconds=st.sampled_from([0, 2, 31]))
    def wait_for_a_verdict(self, who, then, seconds):
        self.draw(who, "word", [then], outage=False)
        self.world.wait(seconds)
        self.let_the_verdicts_come()

    @rule()
    def let_the_verdicts_come(self):
        """A win counts from when its ink was sent, whatever has happened since."""
        for looks in [each.looks for each in self.world.processes]:
            while looks.waiting:
                connection, _, verdict, answer = looks.waiting.pop(0)
                game, number, seconds = self.sent[verdict.drawing.sent_at]
                before = self.room
                answer(verdict)
                if before.game != game:
                    assert self.room.turns == before.turns
                    continue
                had, has = before.turns[number - 1].times, self.room.turns[number - 1].times
                for who in has.keys() - had.keys():
                    assert verdict.accepted
                    later = HEAD_START if self.classroom and who == "inkling" else 0
                    assert has[who] == pytest.approx(seconds + later, abs=0.1)
                member = before.party.find(connection.player)
                if verdict.accepted and self.mode == "race" and member:
                    assert member.id in has or connection.player in self.gone

    @rule(server=servers)
    def lose_the_large_model(self, server):
        self.world.processes[server].looks.available = False

    @rule(who=anyone)
    def accept(self, who):
        room, tab = self.room, self.playing(who, "draws")
        if tab and (room.round_id, tab.id) not in self.discarded:
            self.move(tab, "word")
            tab.process.sync._frame()
            if self.command("accept", round=room.round_id, member=tab.id):
                assert room.turn.host_judges
                assert tab.id in self.room.turn.times

    @rule(who=anyone, writes=st.integers(0, 3))
    def be_killed_in_mid_win(self, who, writes):
        if tab := self.playing(who, "draws"):
            tab.process.database.reachable = False
            self.move(tab, "word")
            tab.process.database.recover(only=writes)
            self.move_to_a_new_server(self.world.processes.index(tab.process), tab)

    @rule(server=servers)
    def restart(self, server):
        self.move_to_a_new_server(server)

    def move_to_a_new_server(self, server, wiped=None):
        for tab in self.world.kill(server):
            tab.points = [] if tab is wiped else tab.points
            self.enter(tab, server)
        self.world.wait(HEARTBEAT_TIMEOUT + 1)

    @rule(who=anyone, text=st.sampled_from(["{}", "it's a {}!", "not a {}", "\0pig\u202e\n", "x"]))
    def guess(self, who, text):
        if tab := self.playing(who, "guesses"):
            tab.call("answer", round=tab.room["round"], text=text.format(self.room.turn.word))

    @rule(who=anyone, shown=st.booleans(), meanwhile=moves)
    def vet(self, who, shown, meanwhile):
        """The drawing changes between the moderator's look and their press."""
        room = self.room
        tab, moderator = self.playing(who, "draws"), self.pick(0, lambda x: x.id == room.moderator)
        if not (tab and moderator) or (room.round_id, tab.id) in self.discarded:
            return
        key = room.round_id, tab.id
        canvas = moderator.canvases.get(key, {})
        seen = (canvas.get("newer") or canvas).get("id", "")
        self.move(tab, meanwhile)
        tab.process.sync._frame()
        if self.command("show", round=key[0], member=tab.id, shown=shown, drawing=seen):
            (self.hidden.discard if shown else self.hidden.add)(key)
            self.pinned.pop(key, None)
            if shown and self.classroom:
                self.allowed.setdefault(key, set()).add(seen)
                assert self.room.turn.approved[tab.id].id == seen

    @rule(player=people, removed=st.booleans())
    def remove(self, player, removed):
        member, _ = self.known.get(player, ("", ""))
        if member and self.command("remove", member=member, removed=removed):
            (self.banned.add if removed else self.banned.discard)(player)

    @rule(do=st.sampled_from(["move_on", "move_on", "pause", "lock", "end"]), wanted=st.booleans())
    def host(self, do, wanted):
        room = self.room
        fields = {"round": room.round_id, "phase": room.phase, "paused": wanted, "locked": wanted}
        self.command("start" if room.phase == "lobby" else do, **fields)

    @rule(seconds=spells)
    def wait(self, seconds):
        self.world.wait(0)
        before = self.room
        elapsed = before.elapsed(self.world.now)
        self.world.wait(seconds)
        room, here = self.room, {tab.id for tab in self.online()}
        if before.turn and not any(x.plays and x.id in here for x in room.party.members):
            assert (room.round_id, room.phase) == (before.round_id, before.phase)
            assert room.elapsed(self.world.now) == pytest.approx(elapsed, abs=0.1)
        if here and seconds > HOST_AWAY:
            assert room.party.host in here

    @invariant()
    def promises_are_kept(self):
        self.world.wait(0)
        room = self.room
        self.the_founder_is_in_charge_when_here(room)
        self.no_score_falls(room)
        self.a_win_has_its_drawing(room)
        self.what_is_deleted_is_gone()
        self.no_round_lacks_a_judge(room)
        self.dealt |= {each.word for each in room.turns}
        for tab in self.online(screens=True):
            assert tab.room["version"] == room.version
            self.the_word_is_secret(room, tab)
            self.nobody_reads_ahead(tab)
            assert all(list(x["pens"]) == [PEN] for x in tab.canvases.values() if x["path"])
            if tab.screen or tab.id != room.moderator:
                self.only_what_is_allowed_is_seen(room, tab)
            tab.heard.clear()

    def the_founder_is_in_charge_when_here(self, room):
        founder = room.party.find(FOUNDER)
        if founder and founder.id not in self.deleted and room.party.founder != "nobody":
            here = any(tab.player == FOUNDER for tab in self.online())
            assert not here or room.party.host == room.moderator == founder.id
        assert not self.classroom or room.party.closed or room.moderator == founder.id
        assert not (room.party.closed and self.online(screens=True))

    def no_round_lacks_a_judge(self, room):
        if room.phase == "drawing" and room.turn.judge == "large":
            drawing = [x for x in self.online() if room.role(room.party.find(x.player)) == "draws"]
            assert all(tab.process.looks.available for tab in drawing)

    def nobody_reads_ahead(self, tab):
        if tab.screen or tab.player != FOUNDER:
            assert not [x for x in LISTED.keys() - self.dealt if x in json.dumps(tab.heard)]

    def no_score_falls(self, room):
        """A drawer's share is a mean, so it is the wins themselves that must last."""
        for number, turn in enumerate(room.turns):
            before = self.scores.get((room.game, number), {})
            assert {x: time for x, time in before.items() if x not in self.deleted}.items() <= (
                turn.times.items()
            )
            self.scores[room.game, number] = turn.times

    def a_win_has_its_drawing(self, room):
        for member in room.party.everyone if room.turn else []:
            won = room.role(member) == "draws" and room.turn.times.keys() & {member.id, "inkling"}
            if (
                won
                and not room.turn.host_judges
                and (room.round_id, member.id) not in self.discarded
            ):
                self.wins[room.round_id, member.player] = room.turn.sought
        for (round_id, player), word in self.wins.items():
            kept = self.world.drawings.in_rounds(player, [round_id])[round_id]
            assert kept.won
            assert len(kept.strokes) >= len(SHAPES[word])

    def what_is_deleted_is_gone(self):
        if self.deleted:
            held = self.world.stored() + str([tab.room for tab in self.online(screens=True)])
            for process in self.world.processes:
                held += str([each.canvases for each in process.sync.rooms.values()])
            # A player's own drawing keeps the label that it was drawn for.
            assert not [each for each in self.deleted - LISTED.keys() if each in held]
            assert not [each for each in self.deleted & LISTED.keys() if each in str(self.room)]

    def the_word_is_secret(self, room, tab):
        remarks = [view["text"] for event, view in tab.heard if event == "remark"]
        assert all(each.isprintable() for each in remarks)
        member = None if tab.screen else room.party.find(tab.player)
        if room.turn and not room.sight(member).word:
            told = [view for _, view in tab.heard if view["round"] == room.round_id]
            if tab.player == FOUNDER and not tab.screen:  # They wrote the list.
                told = [{**view, "options": None} for view in told]
            assert f'{room.turn.word}"' not in json.dumps(told)
            assert f'{room.turn.sought}"' not in json.dumps(told)
            assert not any(room.turn.word in each for each in remarks)

    def only_what_is_allowed_is_seen(self, room, tab):
        for view in [view for event, view in tab.heard if event == "canvases" and self.classroom]:
            for canvas in [each for each in view["canvases"] if each["path"] or each["newer"]]:
                assert canvas["id"] in self.allowed[view["round"], canvas["member"]]
                assert canvas["newer"] is None
        if not room.sight(None if tab.screen else room.party.find(tab.player)).canvases:
            return
        for member in room.party.members:
            key = room.round_id, member.id
            canvas = tab.canvases.get(key, {"path": ""})
            if key in self.hidden | self.discarded:
                assert not canvas["path"]
            elif self.classroom and room.turn.drawer is None and canvas["path"]:
                assert self.pinned.setdefault(key, canvas["id"]) == canvas["id"]
            elif member.id in room.turn.times and key in tab.canvases and not self.classroom:
                assert canvas["path"].count("M") >= len(SHAPES[room.turn.sought])


@pytest.mark.parametrize("listed", [False, True], ids=["theme", "list"])
@pytest.mark.parametrize("classroom", [False, True], ids=["party", "class"])
@pytest.mark.parametrize("mode", MODES)
def test_a_room_keeps_its_promises(mode, classroom, listed):
    quick = settings(
        phases=[Phase.generate],
        max_examples=8,
        stateful_step_count=30,
        suppress_health_check=HealthCheck,
    )
    run_state_machine_as_test(lambda: Evening(mode, classroom, listed), settings=quick)
