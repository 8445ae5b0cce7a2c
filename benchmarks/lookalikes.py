"""How well fingerprints find drawings of one word, and how fast a large gallery is searched."""

import time
from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import common
from inkling_models import sketch
from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.recogniser import unit

QUERIES, OTHERS = 3, 30
LENGTHS = (12, 24, 32, 48, 64)


def mean_average_precision(vectors, words, is_query):
    """Over the whole ranking by inner product. Ties fall in a random order."""
    order = np.random.default_rng(0).permutation(np.flatnonzero(~is_query))
    ranking = np.argsort(-(vectors[is_query] @ vectors[order].T), axis=1, kind="stable")
    hits = words[order][ranking] == words[is_query, None]
    precision = hits.cumsum(axis=1) / np.arange(1, hits.shape[1] + 1)
    return f"{((precision * hits).sum(axis=1) / hits.sum(axis=1)).mean():.3f}"


def quality(data, peers):
    drawings = common.held_back(data, QUERIES + OTHERS)
    words = np.unique([each.word for each in drawings], return_inverse=True)[1]
    is_query = np.arange(len(drawings)) % (QUERIES + OTHERS) < QUERIES
    readings = [sketch.load().read(each.ink) for each in drawings]
    features = unit(np.array([each.features for each in readings]))
    bits = 2 * np.unpackbits([each.code for each in readings], axis=1).astype("f") - 1
    planes = np.random.default_rng(0).standard_normal((features.shape[1], 64), "f")
    projected = np.sign((features - features.mean(axis=0)) @ planes)
    common.header("mAP", *(f"{length} bits" for length in LENGTHS))
    for name, codes in [("DPSH", bits), ("Random projections of the same features", projected)]:
        common.row(name, *(mean_average_precision(codes[:, :n], words, is_query) for n in LENGTHS))
    theirs = common.load_doodlenet(peers).scores([each.strokes for each in drawings])
    ours = np.array([each.probabilities for each in readings], "f")
    common.header("Floats, by cosine", "mAP")
    for name, scores in [("DoodleNet's 345 scores", theirs), ("Our 345 probabilities", ours)]:
        common.row(
            f"{name}, square-rooted", mean_average_precision(unit(np.sqrt(scores)), words, is_query)
        )
    common.row("Our 1,280 features", mean_average_precision(features, words, is_query))


def speed(data, folder):
    for path in sorted((data / "train").glob("*.bin")):
        if not (shelf := folder / f"{path.stem}.npz").exists():
            Shelf.of(list(sketch.read(path)), "training").save(shelf)
    gallery = sketch.Gallery(folder)
    print(f"\n{len(gallery):,} drawings")
    shelves = gallery._open.values()
    features = np.concatenate([unit(index.features.astype("f")) for _, index in shelves])
    words = np.concatenate([shelf.words[shelf.labels] for shelf, _ in shelves])
    queries = common.held_back(data, 1)[::5]
    readings = [sketch.load().read(each.ink) for each in queries]
    searches = {
        "Exact, on the features as floats": lambda x: words[
            np.argpartition(features @ -x.features, 12)[:12]
        ],
        "By fingerprint, then re-ranked": lambda x: np.array(
            [each.word for each in gallery.like(x, 12)]
        ),
    }
    common.header("One search for 12, one thread", "Time", "Of the query's word")
    for name, search in searches.items():
        search(readings[0])
        began = time.perf_counter()
        found = [search(each) for each in readings]
        seconds = (time.perf_counter() - began) / len(readings)
        right = np.mean([x == query.word for x, query in zip(found, queries, strict=True)])
        common.row(name, f"{1000 * seconds:.1f} ms", float(right))


@click.command()
@common.data_option
@common.peers_option
@click.option("--gallery", type=click.Path(path_type=Path), help="Index all of train/ here: 2 GB.")
def main(data, peers, gallery):
    quality(data, peers)
    if gallery:
        with threadpool_limits(1):
            speed(data, gallery)


if __name__ == "__main__":
    main()
