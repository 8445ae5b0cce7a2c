"""Three-fold cross-validation of colour constancy, beside the published figures.

Each model's penalty is chosen inside the training folds: trained on one, checked on the other.
"""

from pathlib import Path

import click
import numpy as np
import PIL.Image
import torch

from benchmarks import common
from inkling_models import balance
from inkling_models.balance.baselines import NORMS, baseline
from inkling_models.balance.chroma import angle, to_chroma, to_rgb
from inkling_models.balance.estimating import CAMERA_BINS
from inkling_models.balance.training import cameras, ccc, data, fourier

# Mean and median, from the papers and from the tables in google/ffcc.
PUBLISHED = {
    "CCC, generative": {"gehler_shi": "3.24", "nus8": "3.05"},
    "CCC, image only": {"gehler_shi": "2.48", "nus8": "2.61"},
    "CCC": {"gehler_shi": "1.95 / 1.22", "nus8": "2.38 / 1.48"},
    "Ours": {"gehler_shi": "FFCC: 2.01 / 1.13", "nus8": "FFCC: 2.06 / 1.39"},
}
CCC_PENALTIES = (0.01, 0.002)
OUR_PENALTIES = (0.01, 0.002)


def statistics(errors):
    ordered, quarter = np.sort(errors), len(errors) // 4
    low, median, high = np.percentile(errors, [25, 50, 75])
    trimean = (low + 2 * median + high) / 4
    return [errors.mean(), median, trimean, ordered[:quarter].mean(), ordered[-quarter:].mean()]


def cross_validate(scenes, penalties, fit_and_guess):
    """`fit_and_guess(train, test, penalty)` takes two masks, and returns lights."""
    guesses = np.zeros_like(scenes.lights)
    for fold in (1, 2, 3):
        test, check = scenes.folds == fold, scenes.folds == fold % 3 + 1

        def inner_error(penalty, train=~test & ~check, check=check):
            return angle(fit_and_guess(train, check, penalty), scenes.lights[check]).mean()

        guesses[test] = fit_and_guess(~test, test, min(penalties, key=inner_error))
    return angle(guesses, scenes.lights)


def published_ccc(scenes, filters):
    counted = torch.stack([ccc.histograms(image) for image in scenes.images])

    def variant(name, channels):
        def fit_and_guess(train, test, penalty):
            window = ccc.Window.around(scenes.lights[train])
            filters[name] = model = ccc.Filter(channels)
            if "generative" in name:
                ccc.fit_generative(model, counted[train], scenes.lights[train], penalty)
            else:
                pyramids = window.pyramids(counted[train, :channels])
                ccc.fit_discriminative(model, pyramids, window, scenes.lights[train], penalty)
            return model.guess(window.pyramids(counted[test, :channels]), window)

        return cross_validate(scenes, CCC_PENALTIES, fit_and_guess)

    variants = {"CCC, generative": 4, "CCC, image only": 1, "CCC": 4}
    return {name: variant(name, channels) for name, channels in variants.items()}


def ours(scenes):
    """One filter for all of a set's cameras, and a bias for each. No scene spans two folds."""
    names, groups = np.unique(scenes.cameras, return_inverse=True)
    examples = fourier.examples(scenes.images, to_chroma(scenes.lights), groups, CAMERA_BINS)

    def fit_and_guess(train, test, penalty):
        model = fourier.fit(fourier.Model(CAMERA_BINS, len(names)), examples.pick(train), penalty)
        return to_rgb(model.guess(examples.pick(test)))

    return cross_validate(scenes, OUR_PENALTIES, fit_and_guess)


def baseline_errors(scenes, name):
    return angle(np.array([baseline(image, name) for image in scenes.images]), scenes.lights)


def table(name, scenes, filters):
    """NUS-8 is summarised by the geometric mean over its cameras, as is the custom."""
    parts = [scenes.cameras == each for each in np.unique(scenes.cameras)]
    parts = parts if name == "nus8" else [np.full(len(scenes.lights), True)]
    errors = {each: baseline_errors(scenes, each) for each in NORMS}
    for part in parts:
        for method, found in published_ccc(scenes[part], filters).items():
            errors.setdefault(method, np.zeros(len(part)))[part] = found
    errors["Ours"] = ours(scenes)
    columns = ("Mean", "Median", "Trimean", "Best 25%", "Worst 25%", "Published mean / median")
    common.header(name, *columns)
    for method, found in errors.items():
        summary = np.exp(np.log([statistics(found[part]) for part in parts]).mean(axis=0))
        common.row(method, *(f"{x:.2f}" for x in summary), PUBLISHED.get(method, {}).get(name, ""))


def unseen_cameras(sets):
    common.header("Left out, mean / median", "Shades of gray", "Ours")
    for name, scenes in sets.items():
        model = cameras.fit([each for other, each in sets.items() if other != name])
        guesses = to_rgb(model.guess(cameras.examples(scenes)))
        both = (baseline_errors(scenes, "shades-of-gray"), angle(guesses, scenes.lights))
        common.row(name, *(f"{each.mean():.2f} / {np.median(each):.2f}" for each in both))
    (seconds,) = common.side_by_side([balance.illuminant], sets["gehler_shi"].images)
    print(f"\nbalance.illuminant takes {1000 * seconds:.2f} ms on a thumbnail.")


def picture_filters(filters, path):
    """A row for each training, a column for each channel, tinted by the colour of each bin."""
    ticks = (np.arange(-32, 32) * ccc.BINS.width)[:, None] * [1, 1]
    tint = to_rgb(np.stack(np.meshgrid(*ticks.T, indexing="ij"), axis=-1)) ** 0.7
    rows = []
    for name in ("CCC", "CCC, generative"):
        dense = filters[name].dense().detach().numpy()[:, 96:160, 96:160, None]
        tiles = [
            (each - each.min()) / np.ptp(each) * tint / tint.max(2, keepdims=True) for each in dense
        ]
        rows.append(
            np.hstack([np.pad(tile, [(2, 2), (2, 2), (0, 0)], constant_values=1) for tile in tiles])
        )
    sheet = PIL.Image.fromarray((255 * np.vstack(rows)).astype(np.uint8))
    sheet.resize((sheet.width * 3, sheet.height * 3), PIL.Image.Resampling.BICUBIC).save(path)


@click.command()
@click.option("--data", "folder", required=True, type=common.folder, help="Holds the .npz sets.")
@click.option("--filters", "picture", type=Path, help="Picture Gehler-Shi's filters in this file.")
def main(folder, picture):
    torch.set_flush_denormal(True)
    sets, filters = {name: data.load(folder, name) for name in data.SETS}, {}
    table("gehler_shi", sets["gehler_shi"], filters)
    if picture:
        picture_filters(filters, picture)
    table("nus8", sets["nus8"], filters)
    unseen_cameras(sets)


if __name__ == "__main__":
    main()
