import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from inkling_models import balance, images
from inkling_models.balance import Adjustment, channels, estimating, photos
from inkling_models.balance.chroma import Bins, angle, histograms, to_rgb
from inkling_models.balance.training import ccc, finished, fourier
from inkling_models.balance.training.__main__ import arrays as exported
from pictures import dng, opaque, photographed, room, saved

SCENE = room()
GOOD = photographed(SCENE)
CASTS = {"warm": (-0.4, 0.55), "cool": (0.45, -0.6)}


def distance(first, second):
    return np.abs(first[..., :3] - second[..., :3].astype(int)).mean()


def wall_tint(image):
    return np.ptp(image[:20, :, :3].mean(axis=(0, 1)))


@pytest.mark.parametrize("light", [(0.5, 1, 0.7), (0.9, 1, 0.35), (0.4, 1, 0.85)])
def test_the_light_is_found_at_any_exposure_and_past_masked_pixels(light):
    lit = SCENE * light
    assert angle(balance.illuminant(lit), light / np.linalg.norm(light)) < 3
    assert balance.illuminant(4000 * lit.astype(np.float32)) == pytest.approx(
        balance.illuminant(lit), abs=1e-3
    )
    masked, junk = lit.copy(), lit.copy()
    masked[100:], junk[100:] = 0, (9, 0, 3)
    assert (balance.illuminant(masked) == balance.illuminant(junk)).all()


def test_a_change_of_light_only_shifts_every_channels_histogram():
    bins, small = Bins(64, 0.05, (0, 0)), channels.thumbnail(SCENE)
    tinted, weights = small * np.exp([-3 * 0.05, 0, 2 * 0.05]), np.ones((1, *small.shape[:2]))
    for plain, lit in zip(channels.augment(small), channels.augment(tinted), strict=True):
        shifted = np.roll(histograms(plain, weights, bins), (3, -2), axis=(1, 2))
        np.testing.assert_allclose(histograms(lit, weights, bins), shifted, atol=1e-3)


@pytest.mark.parametrize("cast", CASTS.values(), ids=CASTS)
def test_a_cast_is_taken_out(cast):
    wrong = photographed(SCENE, cast)
    assert distance(balance.correct(wrong), GOOD) < distance(wrong, GOOD) / 3


def test_a_good_photo_comes_back_as_it_was():
    assert (balance.correct(GOOD) == GOOD).all()


def test_alpha_is_kept_and_what_it_hides_does_not_count():
    wrong = photographed(SCENE, CASTS["warm"])
    wrong[:, :100, 3], wrong[:, 100:, 3] = 0, 200
    hidden = wrong.copy()
    hidden[:, :100, :3] = (20, 90, 240)
    assert (balance.estimate(hidden).cast == balance.estimate(wrong).cast).all()
    assert (balance.correct(wrong)[..., 3] == wrong[..., 3]).all()


@pytest.mark.parametrize("cast", [*CASTS.values(), (0.3, 0.3), (-0.3, -0.3)])
def test_white_stays_white_and_black_black(cast):
    ends = opaque(np.repeat([[[255] * 3, [0] * 3]], 300, axis=0))
    assert (balance.correct(ends, Adjustment(cast=cast)) == ends).all()


def test_a_stretched_gradient_skips_no_level():
    ramp = opaque(np.broadcast_to(np.linspace(40, 140, 800).round()[:, None], (60, 800, 3)))
    blues = np.unique(balance.correct(ramp, Adjustment(cast=(-0.4, 0.8)))[..., 2])
    assert np.ptp(blues) > 110
    assert (np.diff(blues) == 1).all()


@pytest.mark.parametrize(
    ("image", "obstacle"),
    [
        (opaque(photographed(SCENE)[..., [1, 1, 1]]), "grey"),
        (opaque(np.full((99, 99, 3), (3, 1, 0))), "black"),
        (opaque(np.full((99, 99, 3), (230, 150, 60))), "plain"),
        (opaque(np.full((99, 99, 3), 255)), "plain"),
        (photographed(SCENE, CASTS["warm"])[::30, ::30], "tiny"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_with_nothing_to_go_on_a_picture_is_unharmed(image, obstacle):
    assert balance.estimate(image).obstacle == obstacle
    for method in balance.METHODS:
        assert (balance.correct(image, Adjustment(method)) == image).all()


@settings(max_examples=25)
@given(arrays(np.uint8, (4, 5, 4)), st.sampled_from(balance.METHODS))
def test_any_picture_is_survived(blocks, method):
    image = blocks.repeat(12, axis=0).repeat(12, axis=1)
    assert (balance.correct(image, Adjustment(method))[..., 3] == image[..., 3]).all()
    assert np.isfinite(balance.estimate(image).cast).all()


def test_a_person_can_overrule_it():
    wrong = photographed(SCENE, (0.25, 0.25))
    grey = tuple(wrong[:20, :, :3].mean(axis=(0, 1)).round().astype(int))
    assert wall_tint(balance.correct(wrong, Adjustment(grey=grey))) < 2 < 20 < wall_tint(wrong)
    assert (balance.correct(wrong, Adjustment(grey=grey, strength=0)) == wrong).all()
    red, _, blue, _ = balance.correct(GOOD, Adjustment(warmth=0.5))[0, 0]
    assert red > blue + 15
    red, green, blue, _ = balance.correct(GOOD, Adjustment(tint=0.5))[0, 0]
    assert green < min(red, blue)


def test_a_raw_file_is_developed_for_the_light_that_is_found():
    file = dng(SCENE * (0.5, 1, 0.65))
    photo, estimate = balance.load(file)
    assert wall_tint(photo.image) < wall_tint(images.read(file)) / 3
    assert not estimate.cast.any()
    assert balance.load(saved(GOOD))[1].belief.bins != estimate.belief.bins


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: balance.illuminant(np.zeros((9, 9, 3))), "masked"),
        (lambda: balance.illuminant(np.full((9, 9, 3), np.nan)), "finite"),
        (lambda: balance.illuminant(GOOD), "width, 3"),
        (lambda: balance.correct(SCENE), "uint8"),
        (lambda: Adjustment("best"), "gray-world"),
        (lambda: Adjustment(strength=float("nan")), "strength"),
        (lambda: Adjustment(cast=(9, 9)), "two numbers"),
        (lambda: Adjustment(grey=(255, 255, 255)), "middle grey"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(balance.InputError, match=cause):
        call()


@pytest.fixture(scope="module")
def lit_rooms():
    chroma = np.random.default_rng(0).uniform(0.2, 0.7, (30, 2))
    return channels.thumbnail(SCENE) * to_rgb(chroma)[:, None, None], to_rgb(chroma)


@pytest.mark.parametrize("generative", [False, True])
def test_a_tiny_run_of_ccc_as_published(lit_rooms, generative):
    rooms, lights = lit_rooms
    counted, window = (
        torch.stack([ccc.histograms(each) for each in rooms]),
        ccc.Window.around(lights),
    )
    model = ccc.Filter(4)
    if generative:
        ccc.fit_generative(model, counted[:20], lights[:20], 0.01)
    else:
        ccc.fit_discriminative(model, window.pyramids(counted[:20]), window, lights[:20], 0.01)
    assert angle(model.guess(window.pyramids(counted[20:]), window), lights[20:]).mean() < 1.5


def test_a_tiny_run_of_the_photo_model_is_served_as_it_was_trained(monkeypatch):
    casts = np.random.default_rng(0).normal(0, 0.3, (16, 2)) * (np.arange(16) % 2)[:, None]
    small = [photos.thumbnail(photographed(SCENE[::3, ::3], cast)) for cast in casts]
    examples = fourier.examples(small, casts, np.zeros(16, int), estimating.PHOTO_BINS)
    model = finished.Model()
    fourier.fit(model, examples, 0.05, steps=15)
    monkeypatch.setattr(estimating, "_weights", lambda _: exported(model))
    beliefs = [estimating.believe(each, "photo") for each in small]
    fine = model.chances(examples)[1].exp().detach().numpy()
    np.testing.assert_allclose([belief.fine for belief in beliefs], fine, atol=1e-3)
    assert fine[::2].min() > fine[1::2].mean()
    assert np.abs([belief.mean() for belief in beliefs[1::2]] - casts[1::2]).mean() < 0.1
