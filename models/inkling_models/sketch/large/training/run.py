"""Fit what lies between SigLIP and a verdict. SigLIP itself is not trained."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from inkling_models.sketch.large import embedding
from inkling_models.sketch.large.fitted import Fitted, Floats, everyday_words, unit
from inkling_models.sketch.large.scoring import Scorer
from inkling_models.sketch.large.training import examples
from inkling_models.sketch.large.training.examples import (
    CAREFUL,
    DOODLE,
    SCRIBBLE,
    WRITING,
    Embedded,
)
from inkling_models.sketch.training.corpus import Corpus

UNSEEN = slice(2, None, 3)  # The words that the adapter never sees, to be judged as if new.
# The share of the mean that is taken off: what all doodles have in common says nothing.
DRAWING_CENTRING, WORD_CENTRING = 0.6, 0.5
STEPS, BATCH, DECAY = 300, 384, 0.2
REFERENCES = 1200
RELATED = 3
# The share of wrong words that win. For people, both come to about 2.2%: most careful drawings here
# are icons, which win wrongly twice as often, and some doodles look careful.
WRONG_WINS = {DOODLE: 0.019, CAREFUL: 0.04}


def train(corpus: Corpus, fonts: Sequence[Path]) -> Fitted:
    model, words = embedding.load(), corpus.words + everyday_words()
    embedded = examples.embed(
        examples.examples(corpus, words, fonts, np.random.default_rng(0)), model
    )
    return fit(words, np.array([model.word(word) for word in words]), embedded)


def fit(words: list[str], meanings: Floats, embedded: Embedded) -> Fitted:
    kinds, labels, embeddings = embedded
    drawn = np.isin(kinds, (DOODLE, CAREFUL))
    known = labels[drawn].max() + 1
    unseen = np.arange(known)[UNSEEN]
    seen = drawn & ~np.isin(labels, unseen)
    rng, nothing = np.random.default_rng(0), np.zeros(0, np.float32)
    fitted = Fitted(
        np.array(words),
        meanings,
        related=_related(meanings[:, 0], known),
        word_centre=WORD_CENTRING * meanings[:, 0].mean(axis=0),
        drawing_centre=DRAWING_CENTRING * embeddings[seen].mean(axis=0),
        adapter=np.eye(embeddings.shape[1], dtype=np.float32),
        sharpness=np.array(45, np.float32),
        references=rng.permutation(embeddings[seen])[:REFERENCES],
        thresholds=nothing,
        care=_probe(embeddings, kinds == CAREFUL, kinds == DOODLE, 10),
        scribble=_probe(embeddings, kinds == SCRIBBLE, drawn, 30),
        writing=nothing,
    )
    fitted = _adapted(fitted, embeddings[seen], labels[seen])

    scorer, thresholds = Scorer(fitted), []
    for kind, share in WRONG_WINS.items():
        tried = (kinds == kind) & ~seen
        scores = scorer.scores(embeddings[tried], scorer.listed)[:, unseen]
        thresholds.append(np.quantile(scores[labels[tried, None] != unseen], 1 - share))
    lettered = (embeddings * scorer.listed.lettering[labels]).sum(axis=1)
    writing = _probe(np.column_stack([embeddings, lettered]), kinds == WRITING, drawn, 30)
    return dataclasses.replace(fitted, thresholds=np.array(thresholds), writing=writing)


def _related(meanings: Floats, known: int) -> NDArray[np.int64]:
    centred = unit(meanings - meanings.mean(axis=0))
    return np.argsort(-centred @ centred[:known].T)[:, :RELATED]


def _adapted(fitted: Fitted, embeddings: Floats, labels: NDArray[np.int64]) -> Fitted:
    """Learn a small change to the embeddings. A larger one would suit only the words it saw."""
    torch.manual_seed(0)
    present, places = np.unique(labels, return_inverse=True)
    directions = torch.from_numpy(fitted.centred(fitted.meanings[present]))
    drawings = torch.from_numpy(embeddings - fitted.drawing_centre)
    truths, identity = torch.from_numpy(places), torch.from_numpy(fitted.adapter)
    change = torch.zeros_like(identity, requires_grad=True)
    log_sharpness = torch.tensor(np.log(fitted.sharpness), requires_grad=True)
    optimiser = torch.optim.Adam([change])
    optimiser.add_param_group({"params": [log_sharpness], "lr": 0.02})
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for batch in torch.randint(len(drawings), (STEPS, BATCH)):
        cosines = functional.normalize(drawings[batch] @ (identity + change)) @ directions.T
        loss = functional.cross_entropy(log_sharpness.exp() * cosines, truths[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss + DECAY * change.square().sum())
        optimiser.step()
        schedule.step()
    adapter, sharpness = (x.detach().numpy() for x in (identity + change, log_sharpness.exp()))
    return dataclasses.replace(fitted, adapter=adapter, sharpness=sharpness)


def _probe(
    features: Floats, yes: NDArray[np.bool_], no: NDArray[np.bool_], freedom: float
) -> Floats:
    regression = LogisticRegression(C=freedom, max_iter=500).fit(features[yes | no], yes[yes | no])
    return np.append(regression.coef_, regression.intercept_).astype(np.float32)
