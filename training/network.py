"""The BiLSTM-CRF: word, initial capital, part of speech and character CNN; BiLSTM; linear scores; CRF."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from crf import Crf
from sentences import UNKNOWN_WORD, Inputs

WORD_SIZE = 112
FEATURE_SIZE = 16
CHARACTER_SIZE = 24
CHARACTER_FILTERS = 50
HIDDEN_SIZE = 200
MAIN_HEAD = "notes"
INPUT_DROPOUT = 0.35
OUTPUT_DROPOUT = 0.4
WORD_DROPOUT = 0.05
OFFSET_DROPOUT = 0.3


def drop_channels(values: Tensor, rate: float) -> Tensor:
    """One mask for a whole sentence, which regularises a recurrent network better and is cheaper to draw."""
    keep = torch.rand(values.shape[0], 1, values.shape[2]) >= rate
    return values * (keep / (1 - rate))


class WordTable(nn.Module):
    """Frozen vectors under a learned projection, plus a learned offset for the first `learned` words."""

    vectors: Tensor

    def __init__(self, vectors: Tensor, learned: int) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors, persistent=False)
        self.projection = nn.Linear(vectors.shape[1], WORD_SIZE)
        self.offsets = nn.Embedding(learned + 1, WORD_SIZE, padding_idx=learned)
        nn.init.zeros_(self.offsets.weight)

    def forward(self, words: Tensor) -> Tensor:
        no_offset = self.offsets.num_embeddings - 1
        offsets = words.clamp(max=no_offset)
        if self.training:
            # Most of the vocabulary is never seen in training, and has to do without an offset.
            offsets = offsets.masked_fill(torch.rand(words.shape) < OFFSET_DROPOUT, no_offset)
        embedded: Tensor = self.projection(self.vectors[words]) + self.offsets(offsets)
        return embedded


class Head(nn.Module):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * HIDDEN_SIZE, len(labels))
        self.crf = Crf(labels)


class Network(nn.Module):
    """A corpus with span conventions of its own gets a head of its own. Only the main head is exported."""

    def __init__(self, table: nn.Module, tag_count: int, labels: Sequence[str], other_heads: Sequence[str]) -> None:
        super().__init__()
        self.table = table
        self.capitals = nn.Embedding(3, FEATURE_SIZE)
        self.tags = nn.Embedding(tag_count, FEATURE_SIZE)
        self.characters = nn.Embedding(128, CHARACTER_SIZE, padding_idx=0)
        self.convolution = nn.Conv1d(CHARACTER_SIZE, CHARACTER_FILTERS, kernel_size=3, padding=1)
        width = WORD_SIZE + CHARACTER_FILTERS + 2 * FEATURE_SIZE
        self.lstm = nn.LSTM(width, HIDDEN_SIZE, batch_first=True, bidirectional=True)
        self.heads = nn.ModuleDict({name: Head(labels) for name in (MAIN_HEAD, *other_heads)})
        for embedding in (self.capitals, self.tags, self.characters):
            embedding.weight.data *= 0.4

    def head(self, name: str = MAIN_HEAD) -> Head:
        head = self.heads[name]
        assert isinstance(head, Head)
        return head

    def embed(self, inputs: Inputs) -> Tensor:
        words = inputs.words
        if self.training:
            words = words.masked_fill(torch.rand(words.shape) < WORD_DROPOUT, UNKNOWN_WORD)
        windows = self.convolution(self.characters(inputs.characters).transpose(1, 2))
        spelling = (windows - 1e4 * (inputs.characters == 0).unsqueeze(1).float()).amax(2)
        by_token = nn.functional.embedding(inputs.tokens, torch.cat([self.table(words), spelling], 1))
        return torch.cat([by_token, self.capitals(inputs.capitals), self.tags(inputs.tags)], 2)

    def scores(self, inputs: Inputs, head: str = MAIN_HEAD) -> Tensor:
        """For sentences of one length."""
        tokens = self.embed(inputs)
        hidden, _ = self.lstm(drop_channels(tokens, INPUT_DROPOUT) if self.training else tokens)
        scores: Tensor = self.head(head).linear(drop_channels(hidden, OUTPUT_DROPOUT) if self.training else hidden)
        return scores

    def forward(self, *tensors: Tensor) -> Tensor:
        """For padded sentences, the longest first: the graph that is exported."""
        inputs = Inputs(*tensors)
        hidden, _ = self.lstm(pack_padded_sequence(self.embed(inputs), inputs.lengths, batch_first=True))
        scores: Tensor = self.head().linear(pad_packed_sequence(hidden, batch_first=True)[0])
        return scores
