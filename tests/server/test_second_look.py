"""The large model beside the small one, on a real server."""

import pytest

import large_model
from large_model import VOLCANO
from running import Server
from shapes import wire


@pytest.fixture(scope="module")
def large_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, INKLING_LARGE_MODEL=large_model.folder()) as running:
        yield running


def test_free_drawing_is_named_again_when_the_pen_lifts(large_server, connect):
    client = connect(large_server)
    ack = client.ink(wire(VOLCANO))
    assert "volcano" not in [each["word"] for each in ack["guesses"]]
    seen = client.wait_for("seen")
    assert (seen["guesses"][0]["word"], seen["count"]) == ("volcano", ack["count"])
    assert seen["names"]["volcano"] == {"label": "volcano", "phrase": "a volcano"}
