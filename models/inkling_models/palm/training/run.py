"""A whole training run of the palm generator, kept in one folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from inkling_models import exporting, fitting
from inkling_models.palm.creases import SIDE
from inkling_models.palm.generator import LINES_FILE, SKIN_FILE
from inkling_models.palm.identities import LATENT
from inkling_models.palm.training.data import Palms
from inkling_models.palm.training.lines import LinesLesson
from inkling_models.palm.training.skin import SkinLesson

RATE = 8e-4  # Four times the paper's, for a run that is far shorter.
BUDGET = {"lines": 0.25, "skin": 0.75}


class Lessons(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lines, self.skin = LinesLesson(), SkinLesson()


def train(
    files: Sequence[Path],
    folder: Path,
    *,
    minutes: float,
    seed: int,
    start_from: Path | None,
    reporter: Callable[[str], fitting.Report],
) -> Path:
    """Run the stages that `folder` has not finished, then export both, and return the folder."""
    palms = Palms(files)
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)
    lessons = Lessons()
    if start_from:
        exporting.load_weights(lessons, [], start_from)
    for stage, share in BUDGET.items():
        lesson = getattr(lessons, stage)
        fitting.fit(
            lesson,
            lambda rng, _, lesson=lesson: lesson.losses(palms, rng),  # type: ignore[misc]
            seconds=60 * minutes * share,
            rate=RATE,
            seed=seed,
            checkpoint=folder / f"palm-{stage}.pt",
            report=reporter(stage),
            adversarial=True,
        )
    exporting.save_weights(lessons, [], folder / "palm.safetensors")
    export(lessons, folder)
    return folder


def export(lessons: Lessons, folder: Path) -> None:
    plane = torch.zeros(1, 1, SIDE, SIDE)
    curves = {"curves": torch.zeros(1, 2, SIDE, SIDE)}
    exporting.export(lessons.lines.generator, folder / LINES_FILE, [curves], ["energy"], {})
    given = {"energy": plane, "look": torch.ones(1, LATENT), "noise": plane.clone()}
    exporting.export(lessons.skin.generator, folder / SKIN_FILE, [given], ["palm"], {})
