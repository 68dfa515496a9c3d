"""The training loop, with a checkpoint after each epoch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from tqdm import tqdm

from extraction.training.examples import Example, batch_loss

_WARM_UP = 0.06
_LOSS_SCALE = 1e-3


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int
    rate: float
    """The peak learning rate of pretrained weights."""
    new_rate: float
    """The peak learning rate of weights that start from nothing."""
    batch_pieces: int = 900


def fit(
    network: nn.Module,
    piece_vectors: Tensor,
    draw_epoch: Callable[[Random], list[Example]],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Trains in place. Run again, it goes on from the checkpoint, or only loads it if all epochs are done."""
    trained = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    groups = [
        [w for name, w in trained if name.startswith("encoder.") == pretrained]
        for pretrained in (True, False)
    ]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=0.02, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    network.train()
    for epoch in range(done, schedule.epochs):
        random = Random(f"{checkpoint.stem} {epoch}")
        torch.manual_seed(random.getrandbits(32))
        batches = _batches(draw_epoch(random), schedule.batch_pieces, random)
        progress = tqdm(batches, desc=f"{checkpoint.stem} {epoch + 1}/{schedule.epochs}", mininterval=10)
        total = 0.0
        for step, batch in enumerate(progress, 1):
            elapsed = (epoch + (step - 0.5) / len(batches)) / schedule.epochs
            factor = min(elapsed / _WARM_UP, (1 - elapsed) / (1 - _WARM_UP))
            for group, rate in zip(optimiser.param_groups, (schedule.rate, schedule.new_rate), strict=True):
                group["lr"] = rate * factor
            loss = batch_loss(network, piece_vectors, batch) * _LOSS_SCALE
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
            progress.set_postfix(loss=total / step, refresh=False)
        partial = checkpoint.with_suffix(".partial")
        torch.save(
            {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1},
            partial,
        )
        partial.replace(checkpoint)
    network.eval()


def _batches(examples: list[Example], pieces: int, random: Random) -> list[list[Example]]:
    """Examples of like length go together, since padding costs as much as text."""

    def longest(example: Example) -> int:
        return max(len(window.pieces) for window in example.windows)

    batches: list[list[Example]] = [[]]
    size = 0
    for example in sorted(examples, key=lambda example: (len(example.windows) > 1, longest(example))):
        if size >= pieces:
            batches.append([])
            size = 0
        batches[-1].append(example)
        size += longest(example) * len(example.windows)
    random.shuffle(batches)
    return batches
