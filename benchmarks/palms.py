"""Whether synthetic palms are distinct, are nobody's, and make a better recogniser."""

import csv
import time

import click
import numpy as np
import PIL.Image
import torch

from benchmarks import common, gabor, palm_recogniser
from inkling_models import palm
from inkling_models.palm.training.data import crops_in

REAL_PALMS = 40
SAMPLES = 6  # Of each synthetic identity: as of a real palm, three to enrol and three to probe.


def real(data, split):
    """[palms, 6, 128, 128], and whose each is."""
    with (data / "index.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["split"] == split]
    return np.array([crops_in(data / x["file"]) for x in rows]), np.array(
        [x["person"] for x in rows]
    )


def visits(palms):
    """Return the second visit and the first, and which of their pairs are one palm."""
    owners = np.arange(len(palms)).repeat(3)
    return np.concatenate(palms[:, 3:]), np.concatenate(palms[:, :3]), owners[:, None] == owners


def error_rates(distances, same):
    """Return the EER, and the TAR at a FAR of 1e-3 and 1e-4."""
    genuine, strangers = np.sort(distances[same]), np.sort(distances[~same])
    accepted = np.searchsorted(strangers, genuine) / len(strangers)
    refused = 1 - np.arange(1, len(genuine) + 1) / len(genuine)
    return np.maximum(accepted, refused).min(), (accepted <= 1e-3).mean(), (accepted <= 1e-4).mean()


def spread(values):
    return f"{values.mean():.3f} ± {values.std():.3f}"


def matching(synthetic, training):
    common.header("Competitive code, 100 palms", "Rank-1", "EER", "One palm", "Strangers")
    for name, palms in [("Real, two visits", training[:100]), ("Synthetic", synthetic[:100])]:
        probes, enrolled, same = visits(palms)
        apart = gabor.distances(gabor.codes(probes), gabor.codes(enrolled))
        first = float(same[np.arange(len(same)), apart.argmin(axis=1)].mean())
        common.row(
            name,
            first,
            f"{error_rates(apart, same)[0]:.2%}",
            spread(apart[same]),
            spread(apart[~same]),
        )


def privacy(synthetic, training, people):
    """Each probe is compared with every training image, and its nearest is what counts."""
    known = gabor.codes(np.concatenate(training))
    strangers = gabor.distances(known[::SAMPLES], known)
    strangers[people[:, None] == people.repeat(SAMPLES)] = np.inf
    made = gabor.distances(gabor.codes(synthetic[: len(training), 0]), known)
    common.header(f"The nearest training image, for {len(training)} palms", "Closest", "Median")
    for name, apart in [("Another person's palm", strangers), ("A generated palm", made)]:
        common.row(name, f"{apart.min():.3f}", f"{np.median(apart.min(axis=1)):.3f}")


def usefulness(sources, training, testing, seeds, steps):
    def lesson(palms):
        labels = torch.arange(len(palms)).repeat_interleave(SAMPLES)
        return palm_recogniser.prepared(np.concatenate(palms)), labels

    *pictures, same = visits(testing)
    probes, enrolled = map(palm_recogniser.prepared, pictures)
    common.header("Pretraining", "EER", "Each seed", "TAR at 1e-3", "TAR at 1e-4")
    for name, source in sources.items():
        pretraining, scores = source is not None and lesson(source), []
        for seed in range(seeds):
            torch.manual_seed(seed)
            model = palm_recogniser.network()
            if pretraining:
                palm_recogniser.train(model, *pretraining, steps, rate=6e-3)
            few = training[seed * REAL_PALMS : (seed + 1) * REAL_PALMS]
            # From nothing it needs longer, and a higher rate, to reach its best.
            palm_recogniser.train(
                model, *lesson(few), *((100, 3e-4) if pretraining else (400, 3e-3))
            )
            scores.append(error_rates(palm_recogniser.distances(model, probes, enrolled), same))
        equal, *accepted = np.mean(scores, axis=0).tolist()
        common.row(name, f"{equal:.2%}", ", ".join(f"{x[0]:.2%}" for x in scores), *accepted)


@click.command()
@click.option("--data", required=True, type=common.folder, help="Palms, and their index.csv.")
@click.option("--identities", default=1500, help="To pretrain on.")
@click.option("--steps", default=1500, help="Of pretraining.")
@click.option("--seeds", default=3)
@click.option(
    "--validate", is_flag=True, help="Test on the last training palms, to choose settings."
)
@click.option("--sheet", type=click.Path(), help="Where to put a contact sheet.")
def main(data, identities, steps, seeds, validate, sheet):
    training, people = real(data, "train")
    began = time.process_time()
    made = [[palm.stages(x, sample) for sample in range(SAMPLES)] for x in range(identities)]
    print(f"{identities * SAMPLES / (time.process_time() - began):.0f} images a second on one core")
    curves, _, synthetic = np.moveaxis(np.array(made), 2, 0)
    if sheet:
        PIL.Image.fromarray(np.vstack([np.hstack(x) for x in synthetic[:4]])).save(sheet)
    matching(synthetic, training)
    privacy(synthetic, training, people)
    sources = {"None": None, "Bare curves": curves, "Ours": synthetic}
    usefulness(
        sources, training, training[-100:] if validate else real(data, "test")[0], seeds, steps
    )


if __name__ == "__main__":
    main()
