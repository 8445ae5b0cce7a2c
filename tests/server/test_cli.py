import json

from inkling_models import balance, makeup
from running import inkling
from shapes import SHAPES, binary


def test_guess_goes_through_many_files_and_past_a_bad_one(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(SHAPES["star"]))
    (tmp_path / "b.bin").write_bytes(binary(SHAPES["sun"]) + binary(SHAPES["ladder"]))
    files = [tmp_path / name for name in ("a.json", "missing.json", "b.bin")]
    done = inkling("guess", *files, "--top", 1)
    assert [row.split()[-2] for row in done.stdout.splitlines()] == ["star", "sun", "ladder"]
    assert done.stderr == f"Error: {files[1]}: No such file or directory\n"
    assert done.returncode == 1


def test_guess_as_json_among_some_words(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"word": "mine", "drawing": SHAPES["house"]}))
    record = json.loads(inkling("guess", tmp_path / "a.json", "--json", "--words=cat, barn").stdout)
    assert (record["number"], record["label"]) == (1, "mine")
    assert [guess["word"] for guess in record["guesses"]] == ["barn", "cat"]


def test_serve_says_in_one_line_why_it_cannot_start(server, tmp_path):
    for settings, cause in [
        ({"PORT": server.settings["PORT"]}, "try --port"),
        ({"INKLING_ORIGINS": "example.org"}, "INKLING_ORIGINS"),
        ({"INKLING_MODEL": tmp_path / "none.onnx"}, "no such model"),
    ]:
        done = inkling("serve", INKLING_DATA=tmp_path, **settings)
        assert done.returncode == 1
        assert cause in done.stderr
        assert len(done.stderr.splitlines()) == 1


def test_choices_are_the_librarys_which_only_their_own_command_imports():
    assert "|".join(balance.METHODS) in inkling("balance", "--help").stdout
    assert "|".join(makeup.LOOKS) in inkling("makeup", "--help").stdout
    done = inkling("--help", PYTHONPROFILEIMPORTTIME=1)
    assert "balance" in done.stdout
    assert "click" in done.stderr
    assert "numpy" not in done.stderr
