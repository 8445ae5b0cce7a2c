import json

import cv2
import numpy as np
import pytest

from faces import CHEEK, DARK, HAIR, IRIS, LID, LIGHT, LOWER_LIP, TEETH, face
from inkling_models import images, makeup
from running import inkling

RED, BLUE = (190, 20, 40), (40, 90, 170)
MADE_UP = face(lips=RED, shadow=BLUE)


def at(image, place):
    row, column = place
    return image[row - 1 : row + 2, column - 1 : column + 2, :3].mean(axis=(0, 1))


@pytest.mark.parametrize(("own", "theirs"), [(LIGHT, DARK), (DARK, LIGHT)])
def test_the_makeup_comes_over_and_the_person_stays(own, theirs):
    bare = face(own)
    made = makeup.transfer(bare, face(theirs, RED, BLUE))
    np.testing.assert_allclose(at(made, LOWER_LIP), RED, atol=35)
    assert at(made, LID)[2] > at(made, LID)[0] + 20
    np.testing.assert_allclose(at(made, CHEEK), at(bare, CHEEK), atol=5)
    for place in (TEETH, IRIS, HAIR):
        np.testing.assert_array_equal(at(made, place), at(bare, place))
    rows, columns = np.nonzero((made != bare).any(axis=-1))
    assert (np.hypot((rows - 268) / 172, (columns - 256) / 132) < 1).all()


def test_skin_tone_changes_only_when_asked():
    made = makeup.transfer(face(LIGHT), face(DARK), skin_tone=1)
    np.testing.assert_allclose(at(made, CHEEK), at(face(DARK), CHEEK), atol=14)


def test_each_strength_moves_only_its_own_cosmetic():
    bare = face()
    bare[:99, :, 3] = 7
    np.testing.assert_array_equal(makeup.transfer(bare, MADE_UP, strength=0), bare)
    eyes = makeup.transfer(bare, MADE_UP, lips=0, foundation=0)
    np.testing.assert_array_equal(eyes[280:], bare[280:])
    np.testing.assert_array_equal(eyes[..., 3], bare[..., 3])
    half = makeup.transfer(bare, MADE_UP, eyes=0.5, lips=0, foundation=0)
    np.testing.assert_allclose(at(half, LID), (at(eyes, LID) + at(bare, LID)) / 2, atol=1)


def test_a_shadow_across_the_reference_is_not_copied():
    shaded = MADE_UP.copy()
    shaded[..., :3] = MADE_UP[..., :3] * np.interp(np.arange(512), [220, 290], [0.5, 1])[:, None]
    plain, made = (makeup.transfer(face(), each) for each in (MADE_UP, shaded))
    for place in (LID, CHEEK, LOWER_LIP):
        np.testing.assert_allclose(at(made, place), at(plain, place), atol=22)


def test_a_large_tilted_photo_is_made_up_at_its_own_size():
    tilt = cv2.getRotationMatrix2D((0, 0), 20, 5) + np.array([[0, 0, -300], [0, 0, 500]])
    made = makeup.transfer(cv2.warpAffine(face(), tilt, (2800, 2600), borderMode=1), "classic")
    column, row = (tilt @ (*LOWER_LIP[::-1], 1)).astype(int)
    assert made.shape == (2600, 2800, 4)
    assert at(made, (row, column))[1] < 70


def test_with_several_faces_the_caller_picks():
    both = np.hstack([face(LIGHT), face(DARK)])
    with pytest.raises(makeup.SeveralFacesError, match="2 faces"):
        makeup.transfer(both, "plum")
    made = makeup.transfer(both, "plum", which=2)
    assert [
        (x != y).any() for x, y in zip(np.hsplit(made, 2), np.hsplit(both, 2), strict=True)
    ] == [False, True]


@pytest.mark.parametrize(
    ("photo", "reference", "options", "said"),
    [
        (face()[:90], MADE_UP, {}, "no face in the photo"),
        (face(), face()[:1, :1], {}, "no face in the reference"),
        (cv2.resize(face(), (80, 80), interpolation=cv2.INTER_AREA), MADE_UP, {}, "too small"),
        (face(), "goth", {}, "one of: rose"),
        (face(), MADE_UP, {"which": 2}, "no face number 2"),
        (face(), MADE_UP, {"lips": float("nan")}, "from 0 to"),
    ],
)
def test_what_cannot_be_done_is_said(photo, reference, options, said):
    with pytest.raises(makeup.InputError, match=said):
        makeup.transfer(photo, reference, **options)


def test_a_profile_is_refused():
    [found] = makeup.find_faces(face())
    turned = makeup.Face(found.points @ np.float32([[0.3, 0, 0.95], [0, 1, 0], [-0.95, 0, 0.3]]))
    with pytest.raises(makeup.InputError, match="in profile"):
        makeup.faces.choose([turned], None, "the photo")


def test_the_deep_method_moves_pixels_only_where_makeup_goes():
    quick, deep = (makeup.transfer(face(), MADE_UP, method=each) for each in ("regions", "deep"))
    assert np.abs(deep - quick.astype(int)).max() > 3
    np.testing.assert_allclose(at(deep, LOWER_LIP), RED, atol=40)
    for place in (TEETH, IRIS, HAIR):
        np.testing.assert_array_equal(at(deep, place), at(face(), place))


def test_the_command_suggests_from_a_folder(tmp_path):
    (tmp_path / "looks").mkdir()
    for name, image in {
        "light": MADE_UP,
        "dark": face(DARK, (170, 30, 110)),
        "none": face()[:90],
    }.items():
        (tmp_path / f"looks/{name}.png").write_bytes(images.encode(image))
    (tmp_path / "me.png").write_bytes(images.encode(face((120, 80, 60))))
    done = inkling(
        "makeup", tmp_path / "me.png", "--like", tmp_path / "looks", "--out", tmp_path, "--json"
    )
    record = json.loads(done.stdout)
    assert [each.rpartition("/")[2] for each in record["references"]] == ["dark.png", "light.png"]
    assert record["written"].endswith("me (2).png")
    assert at(images.read(record["written"]), LOWER_LIP).argmin() == 1
