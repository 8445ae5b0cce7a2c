import json

import numpy as np
import pytest

import large_model
from inkling_models import sketch
from inkling_models.sketch.ink import from_strokes, to_strokes
from inkling_models.sketch.large import embedding, fitted, judging
from inkling_models.sketch.large.training import examples, run
from inkling_models.sketch.training import scribbles
from large_model import HEART, VOLCANO, written
from running import inkling
from shapes import SHAPES, wobbled


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setenv("INKLING_LARGE_MODEL", str(large_model.folder()))


def first(strokes, **options):
    return sketch.guess(strokes, 1, large=True, **options)[0].word


def test_without_it_the_error_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("INKLING_LARGE_MODEL", str(tmp_path))
    with pytest.raises(sketch.InputError, match="inkling download large-model"):
        sketch.recognises(HEART, "heart", large=True)


@pytest.mark.parametrize(
    ("typed", "meant"), [("kitten", "cat"), ("Puppies", "dog"), ("rose", "flower")]
)
def test_suggestions_go_by_meaning_with_no_download(typed, meant):
    with pytest.raises(sketch.UnknownWordError) as caught:
        sketch.recognises(HEART, typed)
    assert caught.value.suggestions[0] == meant


def test_what_ships_was_fitted_to_the_words_as_they_are():
    assert fitted.shipped().words.tolist() == sketch.words() + fitted.everyday_words()


@pytest.mark.usefixtures("installed")
class TestInstalled:
    def test_it_names_what_the_small_model_never_learned(self):
        assert (first(HEART), first(VOLCANO)) == ("heart", "volcano")
        assert len(sketch.guess(HEART, 5000, large=True)) > 1500

    def test_known_words_keep_their_names(self):
        for word in ("house", "star", "sun"):
            assert first(SHAPES[word]) == word
            assert sketch.recognises(SHAPES[word], word, large=True)

    def test_any_phrase_may_be_asked_about(self):
        words = ["an erupting mountain", "a valentine", "TV", "star"]
        assert first(VOLCANO, words=words) == "an erupting mountain"
        assert first(HEART, words=words) == "a valentine"
        assert first(SHAPES["star"], words=words) == "star"
        guesses = sketch.guess(HEART, words=words, large=True)
        assert "television" in dict(guesses)
        assert 0.9 < sum(dict(guesses).values()) <= 1 + 1e-9

    def test_a_drawing_wins_for_its_word_and_not_for_others(self):
        assert sketch.recognises(VOLCANO, "Volcano", large=True)
        assert sketch.recognises(HEART, "a valentine", large=True)
        for word in ("robot", "unicorn", "cat", "a pile of laundry"):
            assert not sketch.recognises(VOLCANO, word, large=True)

    @pytest.mark.parametrize("word", ["volcano", "heart", "ocean", "lantern", "a tall tree"])
    def test_writing_the_word_does_not_win(self, word):
        letters, rng = written(word.replace(" ", "")), np.random.default_rng(0)
        scribble = to_strokes(scribbles.scribble(rng) * (0.3, 0.3, 1) + (0, 40, 0))
        house = to_strokes(from_strokes(SHAPES["house"]) + np.array([0, 30, 0]))
        for strokes in (letters, letters + scribble, house + letters):
            assert not sketch.recognises(strokes, word, large=True)

    def test_blanks_dots_and_scribbles_do_not_win(self):
        rng, words = np.random.default_rng(0), ["volcano", "spaghetti", "smoke", "nest", "seed"]
        inks = [from_strokes([]), from_strokes([[[5], [5]]])]
        inks += [scribbles.scribble(rng) for _ in range(12)]
        looks = [judging.load().look(ink, sketch.load()) for ink in inks]
        assert not any(look.accepts(word) for look in looks for word in words)
        assert sketch.guess([], large=True) == []

    def test_taught_words_stay_the_small_models(self):
        rng = np.random.default_rng(0)
        taught = sketch.teach({"心": [wobbled(HEART, rng) for _ in range(8)]})
        assert sketch.recognises(HEART, "心", large=True, taught=taught)
        assert first(HEART, taught=taught, words=["心", "volcano"]) == "心"

    @pytest.mark.parametrize(
        ("words", "message"),
        [(["火山"], "only English"), (["!!"], "only English"), (["a" * 61], "at most 60")]
        + [(each, "must be a list") for each in ([], "heart", [5])],
    )
    def test_words_that_it_cannot_read_are_refused(self, words, message):
        with pytest.raises(sketch.InputError, match=message):
            sketch.guess(HEART, words=words, large=True)

    def test_the_prepared_model_agrees_with_the_words_that_ship(self):
        shipped = fitted.shipped()
        stored = shipped.meanings[shipped.words.tolist().index("volcano")]
        assert ((embedding.load().word("volcano") * stored).sum(axis=1) > 0.98).all()

    def test_the_command(self, tmp_path):
        path = tmp_path / "drawn.ndjson"
        path.write_text(json.dumps({"drawing": HEART}))
        done = inkling("guess", path, "--large", "--json", INKLING_LARGE_MODEL=large_model.folder())
        assert json.loads(done.stdout)["guesses"][0]["word"] == "heart"
        done = inkling("guess", path, "--large", INKLING_DATA=tmp_path)
        assert done.returncode == 1
        assert "inkling download large-model" in done.stderr


def test_fitting_learns_to_match_drawings_and_is_saved_whole(tmp_path):
    rng, count = np.random.default_rng(0), 9
    meanings = fitted.unit(rng.normal(size=(count, 2, 16)).astype(np.float32))
    kinds, labels = np.repeat(np.arange(4), 90), np.tile(np.arange(count), 40)
    marks = rng.normal(0, 0.2, (4, 16))[kinds] + rng.normal(0, 0.05, (360, 16))
    embeddings = fitted.unit((meanings[labels, 0] + marks).astype(np.float32))
    made = run.fit(list("abcdefghi"), meanings, examples.Embedded(kinds, labels, embeddings))
    made.save(tmp_path / "large.npz")
    scorer = judging.Scorer(fitted.Fitted.load(tmp_path / "large.npz"))
    doodles = kinds == examples.DOODLE
    scores = scorer.scores(embeddings[doodles], scorer.listed)
    assert (scores.argmax(axis=1) == labels[doodles]).mean() > 0.9
    scribbled = [judging.log_odds(scorer.fitted.scribble, each) > 0 for each in embeddings]
    assert np.mean(scribbled == (kinds == examples.SCRIBBLE)) > 0.9
