"""The training loop that every network shares: seeded, on a time budget, and resumable."""

import gc
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

WARM_UP = 0.02  # Of the budget.
SAVE_EVERY = 120.0  # Seconds.
FEWEST_STEPS = 40  # On a slow machine a short run takes longer, rather than learn nothing.
MOST_WORKERS = 32
LONGEST_STEP = 5.0  # Seconds. A longer one is a sleeping laptop, and should not spend the budget.


@dataclass
class Status:
    """How far a run has come. `done` goes from 0 to 1."""

    done: float = 0.0
    steps: int = 0
    loss: float = 0.0


# Yields one batch's loss at a time, and may read the status to anneal something.
Losses = Callable[[np.random.Generator, Status], Iterator[Tensor]]
Report = Callable[[Status], None]


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def usual_workers() -> int:
    """A GPU can use all the examples that the cores can make. A CPU spends a tenth on them."""
    cores = os.cpu_count() or 1
    return min(cores - 1, MOST_WORKERS) if torch.cuda.is_available() else cores // 8


def half_precision() -> torch.autocast:
    """Use bf16 wherever there is hardware for it. Emulated, it is slower than fp32."""
    native = torch.cuda.is_available() or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.autocast(device().type, torch.bfloat16, enabled=native)


class Optimiser:
    """Muon for the matrices inside the network, AdamW for its two ends and for vectors.

    Adversaries get AdamW alone, with little momentum, or each would chase where the other was.
    """

    def __init__(self, network: nn.Module, rate: float, adversarial: bool) -> None:
        self.rate = rate
        self.weights = [weight for weight in network.parameters() if weight.requires_grad]
        matrices = [weight for weight in self.weights if weight.ndim > 1]
        self.hidden = [] if adversarial else matrices[1:-1]
        self.matrices = [_as_matrix(weight.detach()) for weight in self.hidden]
        hidden = set(self.hidden)
        others = [weight for weight in self.weights if weight not in hidden]
        betas = (0.5 if adversarial else 0.9, 0.999)
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(others, betas=betas, fused=True)
        ]
        if hidden:
            self.parts.append(
                torch.optim.Muon(self.matrices, ns_steps=4, adjust_lr_fn="match_rms_adamw")
            )

    def step(self, loss: Tensor, done: float) -> None:
        torch.autograd.backward(loss)
        # A step with a broken gradient is skipped: it would poison every later one.
        if nn.utils.clip_grad_norm_(self.weights, 2.0).isfinite():
            for matrix, weight in zip(self.matrices, self.hidden, strict=True):
                matrix.grad = None if weight.grad is None else _as_matrix(weight.grad)
            for part in self.parts:
                part.param_groups[0]["lr"] = self.rate * min(0.02 + done / WARM_UP, 1 - done)
                part.step()
        for weight in self.weights:
            weight.grad = None


def _as_matrix(weight: Tensor) -> Tensor:
    """View a layer's weights as [outputs, inputs]. Convolutions are stored channels-last."""
    return (weight.permute(0, 2, 3, 1) if weight.ndim == 4 else weight).view(len(weight), -1)


def fit(
    network: nn.Module,
    losses: Losses,
    *,
    seconds: float,
    rate: float,
    seed: int,
    checkpoint: Path,
    report: Report,
    adversarial: bool = False,
) -> None:
    """Train until the budget is spent, going on from `checkpoint` if there is one.

    A checkpoint holds the share of the budget that is done, so a finished one is only loaded.
    """
    network.to(device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, status = Optimiser(network, rate, adversarial), Status()
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device())
        network.load_state_dict(saved["network"])
        for part, state in zip(optimiser.parts, saved["optimiser"], strict=True):
            part.load_state_dict(state)
        status = Status(**saved["status"])

    def save() -> None:
        states = [part.state_dict() for part in optimiser.parts]
        partial = checkpoint.with_suffix(".partial")
        torch.save(
            {"network": network.state_dict(), "optimiser": states, "status": vars(status)}, partial
        )
        partial.replace(checkpoint)

    gc.freeze()  # Else the collector keeps walking the corpus.
    torch.manual_seed(seed + status.steps)
    stream = losses(np.random.default_rng([seed, status.steps]), status)
    network.train()
    saved_at = stepped_at = time.monotonic()
    while status.done < 1:
        with half_precision():
            loss = next(stream)
        optimiser.step(loss, status.done)
        now = time.monotonic()
        spent = min(min(now - stepped_at, LONGEST_STEP) / seconds, 1 / FEWEST_STEPS)
        status.done = min(status.done + spent, 1)
        status.steps += 1
        status.loss += (loss.item() - status.loss) / min(status.steps, 50)
        stepped_at = now
        if now - saved_at > SAVE_EVERY or status.done == 1:
            save()
            saved_at = now
        report(status)
    network.eval()
    report(status)
