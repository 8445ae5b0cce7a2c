import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from inkling.game import names, packs
from inkling.game.deck import Deck
from inkling.game.modes import MODES
from inkling.game.party import HOST_AWAY, MOST_MEMBERS, RELOAD
from inkling.game.room import HEAD_START, REVIEW_SECONDS, Options, Room
from inkling.game.turn import AI, LINGER
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch import large

DECK = Deck(dict.fromkeys("abcdefgh", 1.0), lambda word: [word], Random(0))


def started(players=2, **options):
    """A room whose game began at time 100. The first member only hosts."""
    room, rng = Room("CODE", options=Options(**options)), Random(0)
    ids = [room.party.join(f"p{i}", f"Name {i}", i > 0, 0, rng).id for i in range(players + 1)]
    room.attend("one", ids, {}, 0)
    room.start(DECK, 100)
    return room, ids


def move_on(room, now):
    room.move_on(room.round_id, room.phase, DECK, now)


def test_sooner_scores_more_and_a_win_counts_once():
    room, (_, quick, slow) = started(seconds=20)
    for who, seconds in [(quick, 5), (slow, 15), (quick, 1), (slow, 15)]:
        room.score(room.round_id, who, seconds)
    assert room.points(room.turns) == {quick: 175, slow: 125}


def test_a_class_can_beat_inkling_just_after_it_has_got_the_word():
    room, (_, _, quick, slow) = started(3, mode="duel", seconds=20)
    room.classroom = True
    for who, seconds in [(AI, 2), (quick, 1 + HEAD_START), (slow, 3 + HEAD_START)]:
        room.score(room.round_id, who, seconds)
    points = room.points(room.turns)
    assert (points[quick], points[AI], points[slow]) == pytest.approx((255, 150, 145), abs=1)


def test_news_of_a_win_may_come_after_the_round_but_not_after_the_game():
    room, (_, player, _) = started(rounds=1, seconds=20)
    first = room.round_id
    move_on(room, 120), move_on(room, 127)
    room.score(first, player, 10)
    assert (room.phase, room.points(room.turns)) == ("podium", {player: 150})
    move_on(room, 130)
    room.start(DECK, 140)
    room.score(first, player, 10)
    assert not room.points(room.turns)
    assert len(room.party.members) == 3


def test_a_repeated_order_moves_on_once():
    room, _ = started()
    order = (room.round_id, room.phase, DECK, 101)
    room.move_on(*order), room.move_on(*order)
    assert (room.phase, len(room.turns)) == ("review", 1)
    assert [room.due(101 + REVIEW_SECONDS + lag) for lag in (-1, 0)] == [False, True]


def test_a_pause_stops_the_clock_and_the_winning():
    room, _ = started(seconds=20)
    room.pause(True, 105)
    assert not room.open(106)
    assert not room.due(500)
    room.pause(False, 500)
    assert [room.open(514), room.due(514), room.open(515), room.due(515)] == [
        True,
        False,
        False,
        True,
    ]


def test_the_round_ends_when_the_last_one_drawing_has_really_left():
    room, (host, done, leaver) = started(seconds=None)
    room.score(room.round_id, done, 2)
    assert not room.due(102 + LINGER + 60)
    room.attend("one", [host, done], {}, 200)
    assert [room.due(200 + RELOAD + lag) for lag in (-1, 0)] == [False, True]
    room.attend("one", [host, done, leaver], {}, 210)
    assert not room.due(210)


def test_time_when_the_only_server_was_dead_does_not_count():
    room, (_, first, _) = started(seconds=20)
    room.attend("two", [first], {"one": 108}, 400)
    assert room.elapsed(400) == 8
    room.score(room.round_id, first, 8)
    assert not room.due(403)  # The other player is given time to come back too.


@pytest.mark.parametrize("mode", MODES)
def test_a_game_waits_for_its_players_however_long_they_are_offline(mode):
    room, ids = started(mode=mode, seconds=20)
    room.attend("one", ids[:1], {}, 104)
    assert not room.due(1000)
    room.attend("one", ids, {}, 1000)
    assert (room.phase, room.elapsed(1001), room.due(1001)) == ("drawing", 5, False)


def test_the_host_can_end_a_game_that_waits_but_not_by_accident():
    room, (host, *_) = started(seconds=None)
    move_on(room, 101)
    room.attend("one", [host], {}, 102)
    with pytest.raises(InputError, match="at least 1"):
        move_on(room, 200)
    room.end(room.round_id, 200)
    assert room.phase == "podium"


def test_a_deleted_guesser_takes_none_of_the_drawers_points_away():
    room, (_, drawer, guesser, _) = started(3, mode="duel", seconds=20)
    room.score(room.round_id, guesser, 4)
    room.forget("p2", 105)
    room.score(room.round_id, guesser, 4)  # A write that was held up.
    assert room.points(room.turns)[drawer] == 280
    assert guesser not in str(room)


def test_the_host_role_passes_on_and_comes_back():
    room, (founder, second, third) = started()
    room.attend("one", [second, third], {}, 200)
    assert [room.party.rightful_host(200 + HOST_AWAY + lag) for lag in (-1, 0)] == [founder, second]
    room.attend("one", [second, third], {}, 300)
    with pytest.raises(InputError):
        room.party.remove(founder)
    room.attend("one", [founder, second, third], {}, 301)
    assert room.party.host == founder


def test_a_duel_takes_turns_and_pays_for_beating_the_ai():
    room, (_, drawer, early, late) = started(3, mode="duel", seconds=20)
    for who, seconds in [(early, 4), (AI, 5), (late, 10)]:
        room.score(room.round_id, who, seconds)
    assert room.points(room.turns) == {early: 280, AI: 175, late: 150, drawer: 215}
    for now in range(6):
        move_on(room, 110 + now)
    assert [each.drawer for each in room.turns] == [drawer, early, late, drawer]


def test_a_full_room_gives_away_only_the_places_of_the_long_gone():
    room, rng = Room("CODE"), Random(0)
    for number in range(MOST_MEMBERS):
        room.party.join(f"p{number}", None, True, 0, rng)
    assert len({each.name for each in room.party.members}) == MOST_MEMBERS
    with pytest.raises(InputError, match="at most"):
        room.party.join("late", None, True, 60, rng)
    room.party.join("late", None, True, 6000, rng)
    assert [room.party.find(each) is None for each in ("p0", "p1", "p2", "late")] == [0, 1, 0, 0]


@pytest.mark.parametrize("name", ["李小龙", "👩‍👩‍👧 Zoë", "<b>O'Neil</b>", "=1+1", "می‌نا"])
def test_names_that_are_kept_as_typed(name):
    assert names.checked(f"  {name} ", ["Ada"]) == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 25, "longName"),
        (" ", "oddName"),
        ("\u3164", "oddName"),
        ("a\u202eb", "oddName"),
        ("a\0", "oddName"),
        ("z" + "\u0336" * 9, "oddName"),
        ("\uff21DA", "takenName"),
        ("inkling", "takenName"),
    ],
)
def test_names_that_are_refused(name, reason):
    with pytest.raises(InputError) as refusal:
        names.checked(name, ["Ada"])
    assert refusal.value.reason == reason


def test_every_pack_is_made_of_real_words():
    ease = sketch.load().ease
    for theme, listed in packs.THEMES.items():
        assert listed <= ease.keys()
        easy, hard = (packs.pack(ease, theme, level, True) for level in ("easy", "hard"))
        assert min(len(easy), len(hard)) >= 10
        assert min(easy.values()) >= max(hard.values())
    left_out = ease.keys() - packs.pack(ease, "all", "any", True).keys()
    assert left_out == packs.NOT_FOR_CHILDREN & ease.keys()
    named = Path(large.__file__).with_name("words.txt").read_text(encoding="utf-8").splitlines()
    assert packs.NOT_FOR_CHILDREN - left_out <= set(named)


def test_a_room_as_the_first_release_stored_it_opens_whole():
    stored = (
        '{"code":"BCDFGH","classroom":false,"options":{"mode":"duel","rounds":5,"seconds":20,'
        '"theme":"all","level":"any"},"party":{"language":"zh","members":['
        '{"id":"a","player":"p","name":"Ada","plays":true,"left_at":1.0,"servers":["one"]},'
        '{"id":"b","player":"q","name":"Bo","plays":true,"left_at":1.0,"servers":["one"]}],'
        '"founder":"a","host":"a","locked":false,"removed":[]},"teacher":null,"game":0,"length":5,'
        '"turns":[{"word":"cat","drawer":"a","times":{"b":4.0,"inkling":5.0},"shown":{"a":true}}],'
        '"phase":"drawing","since":100.0,"paused_at":null,"version":9}'
    )
    room = msgspec.json.decode(stored, type=Room)
    expected = json.loads(stored) | {"waiting_at": None, "host_list": None, "entries": []}
    expected["options"]["words"] = []
    expected["party"] |= {"former": [], "closed": False}
    expected["turns"][0] |= {"approved": {}, "deleted": [], "entry": None}
    assert msgspec.to_builtins(room) == expected
    assert [room.role(each) for each in room.party.members] == ["draws", "guesses"]
    assert room.points(room.turns) == {"a": 280, "b": 280, AI: 175}
