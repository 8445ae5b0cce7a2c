from random import Random

import pytest

from inkling.game import answers
from inkling.game.deck import OPENERS, Deck
from inkling.game.rules import Game, Mode, Outcome
from inkling.locales import ENGLISH
from inkling_models import sketch

BIG = 500


def make_deck(seed=0):
    model = sketch.load()
    ease = dict(zip(model.words, model.calibration.accuracy, strict=True))
    return Deck(ease, model.group, Random(seed))


@pytest.fixture
def deck():
    return make_deck()


@pytest.fixture
def game(deck):
    return Game.begin("id", "player", Mode.CLASSIC, deck)


def test_the_first_clock_waits_for_ink_and_later_ones_do_not(game, deck):
    game.tick(now=1000)
    assert game.round.remaining(1000) == 20
    game.draw(BIG, recognised=False, now=1000)
    assert game.round.remaining(1005) == 15
    game.move_on(deck, now=1006)
    assert game.round.remaining(1010) == 16


def test_a_win_is_banked_once(game):
    game.draw(BIG, recognised=False, now=0)
    game.draw(BIG, recognised=True, now=4)
    game.draw(BIG, recognised=False, now=5)
    game.draw(BIG, recognised=True, now=6)
    game.tick(now=99)
    assert (game.round.outcome, game.round.seconds, game.score) == (Outcome.WON, 4, 180)


def test_late_ink_scores_nothing(game):
    game.draw(BIG, recognised=False, now=0)
    game.draw(BIG, recognised=True, now=20.01)
    assert (game.round.outcome, game.score) == (Outcome.TIMED_OUT, 0)


def test_a_smudged_dot_does_not_win(game):
    game.draw(3, recognised=True, now=0)
    assert game.round.outcome is None


def test_a_classic_game_is_six_words(game, deck):
    for _ in range(10):
        game.move_on(deck, now=0)
    assert game.over
    assert [each.outcome for each in game.rounds] == [Outcome.SKIPPED] * 6


@pytest.mark.parametrize("miss", [lambda game, deck: game.tick(99), lambda g, d: g.move_on(d, 1)])
def test_a_streak_goes_on_until_a_miss(deck, miss):
    game = Game.begin("id", None, Mode.STREAK, deck)
    for _ in range(9):
        game.draw(BIG, recognised=True, now=0)
        game.move_on(deck, now=0)
    assert not game.over
    miss(game, deck)
    assert (game.over, game.score) == (True, 9)


def test_no_word_or_twin_repeats_even_when_the_deck_runs_out(deck):
    game = Game.begin("id", None, Mode.STREAK, deck)
    while not game.over:
        game.draw(BIG, recognised=True, now=0)
        game.move_on(deck, now=0)
    covered = [twin for each in game.rounds for twin in sketch.load().group(each.word)]
    assert sorted(covered) == sorted(sketch.words())


def test_games_open_on_an_easy_word():
    assert {make_deck(seed).deal([]) for seed in range(200)} == OPENERS


@pytest.mark.parametrize(
    "said", ["a moon", "an apple", "an hourglass", "scissors", "rain", "the sun"]
)
def test_words_take_their_articles(said):
    assert ENGLISH.phrase(said.split()[-1]) == said


def test_hints_cost_points_start_the_clock_and_run_out(game, deck):
    assert [game.take_hint(now=5) for _ in range(4)] == [True, True, True, False]
    game.draw(BIG, recognised=True, now=15)
    assert game.score == 150 - 3 * 25
    assert not Game.begin("id", None, Mode.STREAK, deck).take_hint(now=0)


def test_only_the_modes_own_way_wins(game, deck):
    reverse = Game.begin("id", None, Mode.REVERSE, deck)
    for each in (game, reverse):
        each.start_clock(now=0)
    game.answer(right=True, now=1)
    reverse.draw(BIG, recognised=True, now=1)
    assert game.score == reverse.score == 0
    reverse.answer(right=True, now=2)
    assert reverse.score == 190


@pytest.mark.parametrize(
    ("typed", "word", "right"),
    [
        ("  A Cat! ", "cat", True),
        ("cta", "cat", True),
        ("cats", "cat", True),
        ("elefant", "elephant", True),
        ("icecream", "ice cream", True),
        ("eiffel towr", "The Eiffel Tower", True),
        ("scissor", "scissors", True),
        ("mug", "cup", True),
        ("tree", "broccoli", False),
        ("car", "cat", False),
        ("bear", "pear", False),
        ("mouse", "house", False),
        ("", "ant", False),
        ("cat dog fish", "cat", False),
    ],
)
def test_typos_are_forgiven_but_other_words_are_not(typed, word, right):
    assert (answers.judge(typed, answers.alike(word), sketch.words()) == "right") is right
