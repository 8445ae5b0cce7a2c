"""The two models together: guesses from among any words, and the rule for a win."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit, logit, softmax

from inkling_models.errors import InputError
from inkling_models.sketch import large
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.large import embedding, fitted
from inkling_models.sketch.large.scoring import Meaning, Scorer, log_odds
from inkling_models.sketch.recogniser import Guess, Probabilities, Recogniser, best
from inkling_models.sketch.vocabulary import Vocabulary

MOST_WORDS = 2000  # Of a caller's own. Each takes 75 ms, once.
# The large model's share of the vote rises with the log-odds that a drawing was made with care.
MOST_SHARE, HALF_CARE, CARE_SLOPE = 0.72, -0.75, 0.65
# In the log-odds of a word that only the large model knows, against the best that both know:
# what its own log-odds count for, and what that rival's count against it.
SURENESS, RIVALRY = 0.86, 0.46
RARITY = 1.4  # And what it costs that nobody asked for it, since it is then one of very many.
MOST_SCRIBBLE, MOST_WRITING = -1.0, -2.0  # Log-odds.
LEAST_CHANCE = 0.02  # Of a word that both know, for a win that the small model alone would refuse.
SURE = 1e-4
# Beside the large model's time, the small one can afford to see a drawing tilted each way too.
TILTS = [np.array([[1 + 4 * t / 3, t, 0], [-t, 1, 0], [0, 0, 1]]) for t in (0.06, -0.06)]


class Judge:
    """Safe to share between threads."""

    def __init__(self, embedder: embedding.Embedder) -> None:
        self.embedder, self.scorer = embedder, Scorer(fitted.shipped())
        self.listed = Vocabulary(self.scorer.fitted.words.tolist())
        self._embedded = functools.lru_cache(2 * MOST_WORDS)(self._embed)

    def meaning(self, word: str) -> Meaning:
        if not isinstance(word, str):
            raise InputError(f"a word must be text, not {type(word).__name__}")
        if len(word) > large.LONGEST_PHRASE:
            raise InputError(
                "a word or phrase may have at most {most} characters",
                "phraseTooLong",
                most=large.LONGEST_PHRASE,
            )
        if self.listed.find(word):
            return Meaning(*(part[self.listed.label(word)] for part in self.scorer.listed))
        return self._embedded(word)

    def _embed(self, word: str) -> Meaning:
        return self.scorer.meaning(self.embedder.word(word))

    def look(self, ink: Ink, recogniser: Recogniser) -> "Look":
        return Look(self, ink, recogniser)


class Look:
    """What both models make of one drawing. Asking about it costs almost nothing more."""

    def __init__(self, judge: Judge, ink: Ink, recogniser: Recogniser) -> None:
        self._judge, self._recogniser, self._blank = judge, recogniser, not len(ink)
        self._fitted, self._reading = judge.scorer.fitted, recogniser.read(ink)
        blank = np.zeros_like(self._fitted.drawing_centre)
        self._seen = blank if self._blank else judge.embedder.drawing(ink)
        self._scores = judge.scorer.scores(self._seen, judge.scorer.listed).astype(float)
        self._scribble = log_odds(self._fitted.scribble, self._seen)
        self._care = log_odds(self._fitted.care, self._seen)
        self._chances = self._voted(ink)

    def _voted(self, ink: Ink) -> Probabilities:
        """Return the small model's words' probabilities. A taught word keeps the one it had."""
        readings = [self._reading, *(self._recogniser.read(ink @ tilt) for tilt in TILTS)]
        chances = np.exp(np.log([each.probabilities + 1e-7 for each in readings]).mean(axis=0))
        ours, theirs = _shared(self._judge, self._recogniser)
        if ours:
            share = MOST_SHARE * expit(CARE_SLOPE * (self._care - HALF_CARE))
            votes = (1 - share) * np.log(chances[ours]) + share * self._scores[theirs]
            chances[ours] = softmax(votes) * chances[ours].sum()
        return np.asarray(chances / chances.sum())

    def accepts(self, word: str) -> bool:
        """Apply the rule for a win."""
        known = isinstance(word, str) and self._recogniser.vocabulary.find(word)
        if not known:
            return self.fits(word)
        if self._recogniser.accepts(self._reading, known):
            return True
        if known in self._recogniser.taught or known not in self._judge.listed:
            return False
        return self._recogniser.chance(self._chances, known) >= LEAST_CHANCE and self.fits(known)

    def fits(self, word: str) -> bool:
        """Apply the rule for a word that only the large model knows."""
        meaning = self._judge.meaning(word)
        drawn = self._scribble < MOST_SCRIBBLE and not self._lettered(meaning)
        return drawn and self._suggests(meaning)

    def reads(self, word: str) -> bool:
        """Say whether the ink brings the word to mind by spelling it out."""
        meaning = self._judge.meaning(word)
        return self._lettered(meaning) and self._suggests(meaning)

    def _suggests(self, meaning: Meaning) -> bool:
        threshold = float(np.interp(expit(self._care), (0, 1), self._fitted.thresholds))
        score = float(self._judge.scorer.scores(self._seen, meaning))
        return not self._blank and score >= threshold

    def _lettered(self, meaning: Meaning) -> bool:
        features = np.append(self._seen, self._seen @ meaning.lettering)
        return log_odds(self._fitted.writing, features) >= MOST_WRITING

    def rank(self, top: int, words: Iterable[str] | None = None) -> list[Guess]:
        """Return the likeliest of `words`, or else of all that either model lists."""
        names, weights = self._among_all() if words is None else self._among(_checked(words))
        drawn = 0 if self._blank else expit(-self._scribble)
        return best(names, drawn * weights / weights.sum(), top)

    def _among_all(self) -> tuple[Sequence[str], Probabilities]:
        others, labels = _others(self._judge, self._recogniser)
        more = _beside(self._chances, softmax(self._scores)[labels]) * np.exp(-RARITY)
        return [*self._recogniser.words, *others], np.concatenate([self._chances, more])

    def _among(self, words: list[str]) -> tuple[Sequence[str], Probabilities]:
        vocabulary = self._recogniser.vocabulary
        known = list(dict.fromkeys(filter(None, map(vocabulary.find, words))))
        others = list(dict.fromkeys(word for word in words if not vocabulary.find(word)))
        chances = self._chances[list(map(vocabulary.label, known))]
        if not others:
            return known, chances
        # A taught word may be whatever the large model sees, as far as the small one is sure of it.
        listed, seen = self._judge.listed, self._scores.max() + np.log(chances)
        rivals = [
            self._scores[listed.label(word)] if word in listed else taught
            for word, taught in zip(known, seen, strict=True)
        ]
        meanings = Meaning(*map(np.array, zip(*map(self._judge.meaning, others), strict=True)))
        scores = self._judge.scorer.scores(self._seen, meanings)
        more = softmax(np.concatenate([scores, rivals]))[: len(others)]
        return known + others, np.concatenate([chances, _beside(chances, more) if known else more])


def _beside(known: Probabilities, others: Probabilities) -> Probabilities:
    """Put the large model's probabilities for other words on the scale of the known ones'."""
    rival = known.max()
    own, theirs = (logit(np.minimum(each, 1 - SURE)) for each in (others, rival))
    return np.asarray(rival * np.exp(SURENESS * own - RIVALRY * theirs))


def _checked(words: Iterable[str]) -> list[str]:
    given = [] if isinstance(words, str) else list(words)
    if not 0 < len(given) <= MOST_WORDS or not all(isinstance(word, str) for word in given):
        raise InputError(f"words must be a list of 1 to {MOST_WORDS:,} words")
    return [word.strip() for word in given]


@functools.lru_cache(maxsize=8)
def _shared(judge: Judge, recogniser: Recogniser) -> tuple[list[int], list[int]]:
    """Return the labels, in each model, of the words that both were given."""
    words = [word for word in recogniser.ease if word in judge.listed]
    return list(map(recogniser.vocabulary.label, words)), list(map(judge.listed.label, words))


@functools.lru_cache(maxsize=8)
def _others(judge: Judge, recogniser: Recogniser) -> tuple[list[str], list[int]]:
    words = [word for word in judge.listed.words if not recogniser.vocabulary.find(word)]
    return words, list(map(judge.listed.label, words))


def load() -> Judge:
    """Raise `NotInstalledError` if the large model has not been downloaded."""
    return _load(embedding.load())


_load = functools.lru_cache(maxsize=1)(Judge)
