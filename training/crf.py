"""A linear-chain CRF over BMES labels, for batches without padding."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

IMPOSSIBLE = -50.0


def can_start(label: str) -> bool:
    return label[0] in "OBS"


def can_end(label: str) -> bool:
    return label[0] in "OES"


def can_follow(previous: str, label: str) -> bool:
    return can_start(label) if can_end(previous) else not can_start(label) and previous[2:] == label[2:]


class Crf(nn.Module):
    possible: Tensor
    possible_starts: Tensor
    possible_ends: Tensor

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(len(labels), len(labels)))
        self.starts = nn.Parameter(torch.zeros(len(labels)))
        self.ends = nn.Parameter(torch.zeros(len(labels)))
        possible = torch.tensor([[can_follow(a, b) for b in labels] for a in labels])
        self.register_buffer("possible", possible, persistent=False)
        self.register_buffer("possible_starts", torch.tensor([can_start(a) for a in labels]), persistent=False)
        self.register_buffer("possible_ends", torch.tensor([can_end(a) for a in labels]), persistent=False)

    def constrained(self) -> tuple[Tensor, Tensor, Tensor]:
        return (
            self.transitions.masked_fill(~self.possible, IMPOSSIBLE),
            self.starts.masked_fill(~self.possible_starts, IMPOSSIBLE),
            self.ends.masked_fill(~self.possible_ends, IMPOSSIBLE),
        )

    def log_partition(self, scores: Tensor) -> Tensor:
        """The forward algorithm, rescaled at each token so that a step is one matrix product."""
        transitions, starts, ends = (weights.double().exp() for weights in self.constrained())
        peaks = scores.detach().amax(2, keepdim=True)
        emissions = (scores - peaks).double().exp().unbind(1)
        forward = starts * emissions[0]
        scales = [torch.ones_like(forward[:, :1])]
        for emission in emissions[1:]:
            scales.append(forward.detach().sum(1, keepdim=True))
            forward = (forward @ transitions) * (emission / scales[-1])
        return (forward @ ends).log() + torch.cat(scales, 1).log().sum(1) + peaks.sum((1, 2))

    def loss(self, scores: Tensor, allowed: Tensor) -> Tensor:
        """The negative log-likelihood of the label sequences that `allowed` admits: one, or several from a teacher."""
        every, admitted = self.log_partition(torch.cat([scores, scores.masked_fill(~allowed, -1e4)])).chunk(2)
        return (every - admitted).sum()

    def viterbi(self, scores: Tensor) -> list[list[int]]:
        transitions, starts, ends = self.constrained()
        best = starts + scores[:, 0]
        came_from = []
        for t in range(1, scores.shape[1]):
            best, previous = (best.unsqueeze(2) + transitions).max(1)
            best = best + scores[:, t]
            came_from.append(previous)
        path = [(best + ends).argmax(1, keepdim=True)]
        for previous in reversed(came_from):
            path.append(previous.gather(1, path[-1]))
        labels: list[list[int]] = torch.cat(path[::-1], 1).tolist()
        return labels
