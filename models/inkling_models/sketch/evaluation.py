"""How often a recogniser names labelled drawings, and what it takes them for when it does not."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from inkling_models.sketch.files import Drawing
from inkling_models.sketch.recogniser import Recogniser

CHUNK = 512


@dataclass
class Score:
    drawings: int = 0
    first: int = 0  # Named by the first guess.
    top_five: int = 0
    won: int = 0  # Would win a round as they are.


@dataclass
class Evaluation:
    judge: Recogniser
    total: Score = field(default_factory=Score)
    words: dict[str, Score] = field(default_factory=dict)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # The word, the guess.
    unknown: Counter[str] = field(default_factory=Counter)  # Labels left out, as no word of its.

    def add(self, drawings: Iterable[Drawing]) -> None:
        """Score the drawings. A blank one counts as not named."""
        known = filter(self._is_known, drawings)
        while chunk := list(islice(known, CHUNK)):
            readings = self.judge.read_many([each.ink for each in chunk])
            for (label, _), reading in zip(chunk, readings, strict=True):
                word = self.judge.words[self.judge.vocabulary.label(label)]
                guesses = [each.word for each in self.judge.rank(reading.probabilities, 5)]
                won = self.judge.accepts(reading, word)
                for score in (self.total, self.words.setdefault(word, Score())):
                    score.drawings += 1
                    score.first += word in guesses[:1]
                    score.top_five += word in guesses
                    score.won += won
                if guesses and guesses[0] != word:
                    self.confusions[word, guesses[0]] += 1

    def _is_known(self, drawing: Drawing) -> bool:
        if drawing.word not in self.judge.vocabulary:
            self.unknown[drawing.word] += 1
        return drawing.word in self.judge.vocabulary
