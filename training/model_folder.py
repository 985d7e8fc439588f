"""Writes a model folder, and reads one back for fine-tuning."""

import copy
import hashlib
import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from fitting import Model
from network import MAIN_HEAD, Network
from sentences import Inputs, Sentence, to_inputs

FORMAT = 1
PROBE_SENTENCES = 4


class FoldedTable(nn.Module):
    """The word table as shipped: projected once and for all, in int8 with a scale for each word."""

    rows: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        scales = table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("rows", (table / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, words: Tensor) -> Tensor:
        return self.rows.index_select(0, words).float() * self.scales.index_select(0, words)


@torch.no_grad()
def folded(model: Model) -> Model:
    network = copy.deepcopy(model.network).eval()
    network.table = FoldedTable(network.table(torch.arange(len(model.word_ids))))
    network.heads = nn.ModuleDict({MAIN_HEAD: network.head()})
    return Model(network, model.word_ids, model.labels)


@torch.no_grad()
def write_model(model: Model, header: Mapping[str, Any], folder: Path) -> None:
    """`model` is folded. `probe.json` holds PyTorch's scores, for a test to compare with the product's."""
    folder.mkdir(parents=True, exist_ok=True)
    probe = probe_sentences(list(model.word_ids), len(header["tags"]))
    inputs = to_inputs(probe, model.word_ids)
    by_token = {0: "sentences", 1: "tokens"}
    axes = {name: by_token for name in ("tokens", "capitals", "tags", "scores")}
    axes |= {"words": {0: "words"}, "characters": {0: "words", 1: "characters"}, "lengths": {0: "sentences"}}
    with warnings.catch_warnings(action="ignore"):
        # The default exporter fails on packed sequences.
        torch.onnx.export(
            model.network,
            tuple(inputs),
            folder / "tagger.onnx",
            input_names=list(Inputs._fields),
            output_names=["scores"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    (folder / "vocabulary.txt").write_bytes("\n".join(model.word_ids).encode("ascii"))
    state = {name: t.half().numpy() for name, t in model.network.state_dict().items() if not name.startswith("table.")}
    np.savez(folder / "fine-tuning.npz", **state)
    expected = [model.network.scores(to_inputs([sentence], model.word_ids)).flatten() for sentence in probe]
    cases = [vars(s) | {"scores": [round(x, 4) for x in e.tolist()]} for s, e in zip(probe, expected, strict=True)]
    (folder / "probe.json").write_text(json.dumps(cases) + "\n", encoding="utf-8")

    files = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in ("tagger.onnx", "vocabulary.txt")
    }
    crf = {
        name: weights.double().round(decimals=5).tolist()
        for name, weights in model.network.head().crf.named_parameters()
    }
    manifest = {
        "format": FORMAT,
        "version": files["tagger.onnx"][:12],
        "tokenizer": header["tokenizer"],
        "partOfSpeech": header["partOfSpeech"],
        "sha256": files,
        "crf": {"labels": list(model.labels)} | crf,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest) + "\n", encoding="utf-8")


def probe_sentences(vocabulary: Sequence[str], tag_count: int) -> list[Sentence]:
    """Runs of known and unknown words, of falling length."""
    sentences = []
    for n in range(PROBE_SENTENCES):
        words = [*vocabulary[50 * n + 1 :: len(vocabulary) // (9 - 2 * n)], "zzyxquill"][: 9 - 2 * n]
        places = range(len(words))
        sentences.append(Sentence(words, [i % 3 for i in places], [7 * i % tag_count for i in places], []))
    return sentences


def read_model(folder: Path, header: Mapping[str, Any]) -> Model:
    """The word table stays as it is; every other weight can go on learning."""
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    for field, known in {
        "format": FORMAT,
        "tokenizer": header["tokenizer"],
        "partOfSpeech": header["partOfSpeech"],
    }.items():
        if manifest[field] != known:
            raise SystemExit(f"{folder} has {field} version {manifest[field]}, and this release trains {known}.")
    stored = {
        t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in onnx.load(folder / "tagger.onnx").graph.initializer
    }
    table = FoldedTable(stored["table.rows"].float() * stored["table.scales"])
    network = Network(table, len(header["tags"]), header["labels"], [])
    state = {name: torch.from_numpy(array).float() for name, array in np.load(folder / "fine-tuning.npz").items()}
    network.load_state_dict(state | table.state_dict(prefix="table."))
    words = (folder / "vocabulary.txt").read_text(encoding="ascii").split("\n")
    return Model(network, {word: i for i, word in enumerate(words)}, header["labels"])
