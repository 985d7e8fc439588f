"""The training loop, with weight averaging and a checkpoint after every epoch."""

import copy
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from network import Network
from scoring import exact_f1
from sentences import Sentence, batches, padded, to_inputs

BATCH_TOKENS = 400
STEP_TOKENS = 900
AVERAGE_EVERY = 4

# For an epoch's number and random source: the sentences that each head trains on.
Curriculum = Callable[[int, random.Random], Mapping[str, Sequence[Sentence]]]


@dataclass
class Model:
    network: Network
    word_ids: Mapping[str, int]
    labels: Sequence[str]

    def loss(self, batch: Sequence[Sentence], head: str) -> Tensor:
        bits = padded([sentence.allowed or [1 << label for label in sentence.labels] for sentence in batch])
        allowed = (bits.unsqueeze(2) >> torch.arange(len(self.labels))) & 1 == 1
        return self.network.head(head).crf.loss(self.network.scores(to_inputs(batch, self.word_ids), head), allowed)

    @torch.no_grad()
    def f1(self, sentences: Sequence[Sentence]) -> float:
        self.network.eval()
        pairs: list[tuple[list[int], list[int]]] = []
        for batch in batches(sentences, 2000):
            paths = self.network.head().crf.viterbi(self.network.scores(to_inputs(batch, self.word_ids)))
            pairs += zip((sentence.labels for sentence in batch), paths, strict=True)
        return exact_f1(pairs, self.labels)


def fit(model: Model, curriculum: Curriculum, dev: Sequence[Sentence], epochs: int, rate: float, saved: Path) -> Model:
    """Returns the average of the last epochs' weights. A run that finds the checkpoint `saved` goes on from it."""
    averaged = Model(copy.deepcopy(model.network), model.word_ids, model.labels)
    weights = list(model.network.parameters())
    optimizer = torch.optim.AdamW(weights, lr=rate, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    parts: dict[str, torch.nn.Module | torch.optim.Optimizer] = {
        "network": model.network,
        "averaged": averaged.network,
        "optimizer": optimizer,
    }
    done = steps = 0
    if saved.exists():
        checkpoint = torch.load(saved)
        done, steps = checkpoint["epochs"], checkpoint["steps"]
        for name, part in parts.items():
            part.load_state_dict(checkpoint[name])
        print(f"Going on from epoch {done} of {saved}", flush=True)

    for epoch in range(done, epochs):
        began = time.process_time()
        rng = random.Random(epoch)
        torch.manual_seed(epoch)
        work = [(head, b) for head, group in curriculum(epoch, rng).items() for b in batches(group, BATCH_TOKENS, rng)]
        rng.shuffle(work)
        model.network.train()
        pending = 0
        for i, (head, batch) in enumerate(work):
            (model.loss(batch, head) / STEP_TOKENS).backward()
            pending += len(batch) * len(batch[0].words)
            if pending < STEP_TOKENS and i + 1 < len(work):
                continue
            progress = (epoch + i / len(work)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(1.0, (steps + 1) / 30, 0.15 + 1.7 * (1 - progress))
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            pending, steps = 0, steps + 1
            if steps % AVERAGE_EVERY == 0 or i + 1 == len(work):
                share = min(1.0, 8 * AVERAGE_EVERY / steps)
                for average, weight in zip(averaged.network.parameters(), weights, strict=True):
                    average.data.lerp_(weight.data, share)
        unfinished = saved.with_suffix(".partial")
        torch.save({"epochs": epoch + 1, "steps": steps} | {n: p.state_dict() for n, p in parts.items()}, unfinished)
        unfinished.replace(saved)
        scores = f", dev F1 {model.f1(dev):.4f}, averaged {averaged.f1(dev):.4f}" if dev else ""
        print(f"Epoch {epoch + 1}/{epochs}: {time.process_time() - began:.0f} s{scores}", flush=True)
    return averaged
