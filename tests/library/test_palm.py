import csv

import cv2
import numpy as np
import PIL.Image
import pytest
import torch

from conftest import CHECKPOINTS
from inkling_models import exporting, palm
from inkling_models.palm import creases, energy
from inkling_models.palm.generator import to_grey
from inkling_models.palm.training import data, run, skin
from running import inkling


def lines_of(picture):
    picture = picture.astype("f")
    lines = cv2.GaussianBlur(picture, (0, 0), 2.5) - cv2.GaussianBlur(picture, (0, 0), 7)
    return (lines / np.linalg.norm(lines)).ravel()


def test_the_same_numbers_give_the_same_palm():
    first = palm.generate(7, 0)
    assert (first.shape, first.dtype) == ((128, 128), np.uint8)
    np.testing.assert_array_equal(first, palm.generate(np.int64(7), 0))
    assert all((first != palm.generate(*other)).any() for other in [(7, 1), (0, 7), (2**70, 0)])


def test_samples_of_one_identity_are_more_alike_than_strangers():
    first, second = (np.array([lines_of(palm.generate(x, n)) for x in range(12)]) for n in (0, 1))
    assert ((first @ second.T).argmax(axis=1) == np.arange(12)).sum() >= 10


def test_a_look_changes_the_skin_and_keeps_the_creases():
    one, other = (palm.render(palm.palm_of(3), look) for look in ([1] * 8, [-1] * 8))
    np.testing.assert_array_equal(one.energy, other.energy)
    assert np.abs(one.palm - other.palm.astype(int)).mean() > 3
    assert (
        one.palm[one.curves < 64].mean() < cv2.blur(one.palm, (15, 15))[one.curves < 64].mean() - 2
    )


def test_each_template_has_the_lines_that_name_it():
    lines = {each: creases.main_lines(each, np.random.default_rng(1)) for each in palm.TEMPLATES}
    assert list(map(len, lines.values())) == [3, 4, 4, 2, 3]
    np.testing.assert_allclose(lines["fork"][3].points[0], lines["fork"][1].points[-1])
    for end, joined in zip(lines["bridge"][3].points[::2], lines["bridge"][2:0:-1], strict=True):
        assert np.linalg.norm(joined.line() - end, axis=1).min() < 0.03


def test_crease_energy_finds_dark_lines_under_any_light():
    picture = np.tile(np.linspace(60, 200, 256), (256, 1)) + np.random.default_rng(0).normal(
        0, 1, (256, 256)
    )
    picture[100:104] -= 12
    found = palm.crease_energy(picture.astype(np.uint8))
    assert (found[50:52] == 0).mean() > 0.95
    assert (found == 0).mean() == pytest.approx(0.1, abs=0.01)
    assert (palm.crease_energy(np.full((64, 99), 90, np.uint8)) == 255).all()


def test_the_cycle_loss_uses_the_same_filters():
    picture = palm.generate(1, 1)
    soft = skin.soft_energy(torch.from_numpy(picture / 127.5 - 1).float()[None, None])[0, 0].numpy()
    assert (np.sign(soft) == energy.extract(picture)).mean() > 0.97


def test_the_shipped_model_is_the_export_of_the_checkpoint():
    lessons, hand, look = run.Lessons().eval(), palm.palm_of(5), np.arange(8, dtype="f") - 3
    exporting.load_weights(lessons, [], CHECKPOINTS / "palm.safetensors")
    served = palm.render(hand, look)
    noise = torch.from_numpy(np.random.default_rng(0).standard_normal((1, 1, 128, 128), "f"))
    given = torch.from_numpy(served.energy / 127.5 - 1).float()[None, None]
    with torch.no_grad():
        assert (
            lessons.lines.generator(torch.from_numpy(hand.drawn())[None]).sign() == given
        ).float().mean() > 0.995
        made = lessons.skin.generator(given, torch.from_numpy(look)[None], noise)[0, 0].numpy()
    np.testing.assert_allclose(to_grey(made), served.palm.astype(int), atol=2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: palm.generate(-1, 0),
        lambda: palm.generate(1.5, 0),
        lambda: palm.palm_of(1, "paris"),
        lambda: palm.render(palm.palm_of(1), [np.nan] * 8),
        lambda: palm.crease_energy(np.zeros((8, 8), np.uint8)),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(palm.InputError):
        call()


def test_a_data_set_is_labelled_and_can_be_trained_on(tmp_path):
    out = tmp_path / "set"
    assert (
        inkling("palms", "--identities", 2, "--samples", 5, "--first", 9, "--out", out).returncode
        == 0
    )
    rows = list(csv.DictReader((out / "labels.csv").read_text().splitlines()))
    assert (len(rows), rows[-1]["identity"], rows[-1]["sample"]) == (10, "10", "4")
    np.testing.assert_array_equal(PIL.Image.open(out / rows[-1]["file"]), palm.generate(10, 4))
    assert "not empty" in inkling("palms", "--out", out).stderr
    done = inkling(
        "train", *out.glob("0*"), "--palms", "--minutes", 0.01, "--out", tmp_path / "run"
    )
    assert done.returncode == 0, done.stderr
    assert palm.generate(0, 0, model=tmp_path / "run").std() > 0


def test_training_leaves_out_what_the_index_holds_back(tmp_path):
    (tmp_path / "index.csv").write_text("\ufefffile,split\r\na.png,train\r\nb.png,test\r\n")
    assert [x.name for x in data.training_files([tmp_path / "a.png", tmp_path / "b.png"])] == [
        "a.png"
    ]
    PIL.Image.new("L", (192, 64)).save(tmp_path / "a.png")
    assert len(data.crops_in(tmp_path / "a.png")) == 3
