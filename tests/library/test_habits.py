import json

import numpy as np
import pytest

from inkling_models.sketch import habits
from running import inkling
from shapes import SHAPES, arc, binary, line

ANTICLOCKWISE, CLOCKWISE = (
    arc(500, 500, 200, start=90, stop=440),
    arc(500, 500, 200, start=270, stop=-80),
)


@pytest.mark.parametrize(
    ("strokes", "way"),
    [
        ([CLOCKWISE], "clockwise"),
        ([ANTICLOCKWISE], "anticlockwise"),
        ([arc(500, 500, 50), CLOCKWISE], "clockwise"),
        ([arc(500, 500, 200, stop=405)], "anticlockwise"),
        ([arc(500, 500, 200, 130, stop=-450)], "clockwise"),
        ([arc(500, 500, 200, stop=720)], "anticlockwise"),
        ([line((0, 0), (99, 2), (101, 99), (1, 97), (0, 0))], None),
        ([line((50, 0), (99, 50), (50, 99), (0, 50), (50, 0))], None),
        ([line((50, 0), (99, 90), (0, 90), (50, 0))], None),
        (SHAPES["star"], None),
        ([arc(500, 500, 200, stop=180)], None),
        ([line((0, 0), (99, 99), (0, 1))], None),
        ([[[5], [5]]], None),
        ([], None),
    ],
)
def test_which_way_a_loop_goes(strokes, way):
    assert habits.loop_direction(strokes) == way


def test_the_command_measures_by_word_and_country(tmp_path):
    def record(stroke, country, seconds):
        times = np.linspace(0, 1000 * seconds, len(stroke[0])).tolist()
        return json.dumps({"word": "circle", "countrycode": country, "drawing": [[*stroke, times]]})

    lines = [record(CLOCKWISE, "JP", 2)] * 40 + [record(ANTICLOCKWISE, "JP", 7)] * 10
    (tmp_path / "raw.ndjson").write_text(
        "\n".join([*lines, *[record(ANTICLOCKWISE, "FR", 1)] * 12])
    )
    house = binary(SHAPES["house"])
    (tmp_path / "house.bin").write_bytes(house * 5 + house.replace(b"ZZ", b"NZ", 1) * 10)
    rows = map(json.loads, inkling("habits", tmp_path, "--json").stdout.splitlines())
    found = {(each["word"], each["country"]): each for each in rows}
    japan = found["circle", "JP"]
    assert japan["clockwise"] == {"count": 50, "value": 0.8, "low": 0.6696, "high": 0.8876}
    assert (japan["seconds"]["value"], japan["starts"][1], japan["starts"][7]) == (3, 0.2, 0.8)
    assert (found["house", "NZ"]["strokes"]["value"], found["house", "NZ"]["seconds"]) == (3, None)
    assert (found["house", None]["drawings"], found[None, None]["drawings"]) == (15, 77)
    assert ("house", "ZZ") not in found
    [france] = (x for x in inkling("habits", tmp_path).stdout.splitlines() if "circle  FR" in x)
    assert "too few" in france
