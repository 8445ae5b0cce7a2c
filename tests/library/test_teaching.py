import codecs

import pytest

from inkling_models import sketch
from shapes import SHAPES, kites


@pytest.fixture(scope="module")
def taught():
    return sketch.teach({" paper  kite ": kites(10)})


def test_a_taught_word_is_guessed_and_the_others_still_are(taught):
    for strokes in kites(5, seed=1):
        assert sketch.guess(strokes, taught=taught)[0].word == "paper kite"
        assert sketch.recognises(strokes, "Paper-Kite", taught=taught)
    for word, strokes in SHAPES.items():
        assert sketch.guess(strokes, taught=taught)[0].word == word
    assert not sketch.recognises([[[5], [5]]], "paper kite", taught=taught)
    assert sum(each.probability for each in sketch.guess(kites(1)[0], 999, taught=taught)) <= 1.001
    assert "paper kite" not in sketch.words()


def test_a_saved_word_survives_new_weights_and_a_text_editor(tmp_path, shapes_model):
    taught = sketch.teach({"paper kite": kites(10)}, model=shapes_model)
    path = tmp_path / "words.json"
    taught.save(path)
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes() + b"\r\n")
    again = sketch.load_taught(path)
    assert again.drawings == taught.drawings
    assert sketch.recognises(kites(1, seed=2)[0], "paper kite", taught=again)


@pytest.mark.parametrize(
    ("lessons", "said"),
    [
        ({}, "from 1 to"),
        ({"Cat": kites(3)}, "known already"),
        ({"kite": kites(3), "KITE": kites(3)}, "known already"),
        ({"!": kites(3)}, "needs letters"),
        ({"a\0b": kites(3)}, "needs letters"),
        ({"kite": kites(2)}, "from 3 to"),
        ({"kite": [*kites(3), []]}, "blank"),
        ({"kite": kites(1)[0]}, "strokes|stroke"),
    ],
)
def test_bad_lessons_are_refused(lessons, said):
    with pytest.raises(sketch.InputError, match=said):
        sketch.teach(lessons)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a file of taught"),
        (b"\xff\xfe{", "not a file of taught"),
        (b'{"format":9,"words":{}}', "newer"),
    ],
)
def test_bad_files_are_named(tmp_path, content, said):
    (tmp_path / "words.json").write_bytes(content)
    with pytest.raises(sketch.InputError, match=f"words.json: .*{said}"):
        sketch.load_taught(tmp_path / "words.json")
