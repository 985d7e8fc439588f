"""Reads the sentences that examples.ts writes, and batches them."""

import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

UNKNOWN_WORD = 0


@dataclass
class Sentence:
    words: list[str]
    capitals: list[int]
    tags: list[int]
    labels: list[int]
    # From a teacher: for each token, a bit for every label that may be right.
    allowed: list[int] | None = None


class Inputs(NamedTuple):
    """The network's inputs. `words` and `characters` describe the distinct words, and `tokens` points at them."""

    words: Tensor
    characters: Tensor
    tokens: Tensor
    capitals: Tensor
    tags: Tensor
    lengths: Tensor


def read_header(file: Path) -> dict[str, Any]:
    with file.open(encoding="utf-8") as lines:
        header: dict[str, Any] = json.loads(next(lines))
    return header


def read_sentences(file: Path) -> list[Sentence]:
    with file.open(encoding="utf-8") as lines:
        next(lines)
        return [Sentence(**json.loads(line)) for line in lines]


def batches(sentences: Sequence[Sentence], tokens: int, rng: random.Random | None = None) -> list[list[Sentence]]:
    """Each batch has one sentence length: without padding, the LSTM trains twice as fast on a CPU."""
    by_length: dict[int, list[Sentence]] = defaultdict(list)
    for sentence in rng.sample(list(sentences), len(sentences)) if rng else sentences:
        by_length[len(sentence.words)].append(sentence)
    result = []
    for length, group in by_length.items():
        size = max(6, tokens // length)
        result += [group[i : i + size] for i in range(0, len(group), size)]
    return result


def padded(rows: Sequence[Sequence[int]]) -> Tensor:
    array = np.zeros((len(rows), max(map(len, rows))), dtype=np.int32)
    for i, row in enumerate(rows):
        array[i, : len(row)] = row
    return torch.from_numpy(array)


def to_inputs(batch: Sequence[Sentence], word_ids: Mapping[str, int]) -> Inputs:
    distinct: dict[str, int] = {}
    tokens = [[distinct.setdefault(word, len(distinct)) for word in sentence.words] for sentence in batch]
    return Inputs(
        words=torch.tensor([word_ids.get(word, UNKNOWN_WORD) for word in distinct], dtype=torch.int32),
        characters=padded([list(word.encode("ascii")) for word in distinct]),
        tokens=padded(tokens),
        capitals=padded([sentence.capitals for sentence in batch]),
        tags=padded([sentence.tags for sentence in batch]),
        lengths=torch.tensor([len(sentence.words) for sentence in batch], dtype=torch.int32),
    )
