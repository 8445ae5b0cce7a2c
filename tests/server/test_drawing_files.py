"""Where an endpoint takes one drawing, the body may be its file."""

import json

import numpy as np
import pytest
import requests

from inkling_models import sketch
from inkling_models.sketch import files
from inkling_models.sketch.ink import to_strokes
from photographs import as_file, ink_of
from pictures import saved
from shapes import SHAPES, npz, stroke3, svg

HOUSE = SHAPES["house"]
LINES = [json.dumps({"word": x, "drawing": SHAPES[x]}) + "\n" for x in ("house", "sun")]
FILES = {
    "picture": saved(as_file(ink_of(HOUSE))),
    "svg": svg(HOUSE).encode(),
    "npz": npz(train=np.array([stroke3(HOUSE), None], object)[:1]),
    "ndjson": "".join(LINES).encode(),
    "one line": LINES[0].encode(),
    "strokes alone": json.dumps(HOUSE).encode(),
    "utf-16": "".join(LINES).encode("utf-16"),
}
AS_CURL = {"Content-Type": "application/x-www-form-urlencoded"}


def post(server, path, body):
    return requests.post(f"{server.url}/api/{path}", body, headers=AS_CURL).json()


@pytest.mark.parametrize("kind", FILES)
def test_every_endpoint_takes_it(server, kind):
    body = FILES[kind]
    assert [x["word"] for x in post(server, "guess?top=1&lang=zh", body)["guesses"]] == ["house"]
    strokes = to_strokes(files.decode(body))
    ending = sketch.finish(strokes, "barn", 1, canvas=(999, 900))
    assert post(server, "finish?word=barn&seed=1&canvas=999,900", body) == ending._asdict()
    again = sketch.redraw(strokes, seed=2, correct=True)
    assert post(server, "redraw?seed=2&correct=true", body) == again._asdict()
    assert len(post(server, "lookalikes?count=3", body)["lookalikes"]) == 3
    assert "way" in post(server, "loop", body)


@pytest.mark.parametrize("query", ["sun,hot dog", "sun&words=hot dog", '["sun", "hot dog"]'])
def test_a_list_in_the_query(server, query):
    for body in (FILES["ndjson"], json.dumps({"strokes": HOUSE})):
        guesses = post(server, f"guess?words={query}", body)["guesses"]
        assert {each["word"] for each in guesses} == {"sun", "hot dog"}


@pytest.mark.parametrize(("query", "cause"), [("top=many", "top"), ("tpo=1", "tpo")])
def test_a_bad_query_names_its_cause(server, query, cause):
    assert cause in post(server, f"guess?{query}", FILES["ndjson"])["error"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_request_as_windows_writes_it(server, encoding):
    for path, asked in [("guess", {"strokes": HOUSE, "top": 2}), ("balance/adjust", {"tint": 0.5})]:
        answer = post(server, path, json.dumps(asked).encode(encoding))
        assert "error" not in answer
        assert answer == post(server, path, json.dumps(asked))
