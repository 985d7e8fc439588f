"""The CRF against brute force, and the documented fine-tuning path from labels to a model that the product loads."""

import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "training"))

from crf import Crf, can_end, can_follow, can_start  # noqa: E402

LABELS = ["O", "B-x", "M-x", "E-x", "S-x"]


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_crf_matches_brute_force():
    torch.manual_seed(0)
    crf = Crf(LABELS)
    for weights in crf.parameters():
        weights.data.normal_()
    scores = torch.randn(1, 4, len(LABELS))
    paths = [
        path
        for path in itertools.product(range(len(LABELS)), repeat=4)
        if can_start(LABELS[path[0]])
        and can_end(LABELS[path[-1]])
        and all(can_follow(LABELS[a], LABELS[b]) for a, b in itertools.pairwise(path))
    ]
    totals = torch.stack(
        [
            crf.starts[path[0]]
            + crf.ends[path[-1]]
            + sum(scores[0, t, label] for t, label in enumerate(path))
            + sum(crf.transitions[a, b] for a, b in itertools.pairwise(path))
            for path in paths
        ]
    )
    assert crf.viterbi(scores) == [list(paths[totals.argmax()])]
    allowed = torch.nn.functional.one_hot(torch.tensor([paths[3]]), len(LABELS)).bool()
    assert crf.loss(scores, allowed).item() == pytest.approx(-totals.log_softmax(0)[3].item(), abs=1e-4)


def test_fine_tuning_teaches_another_convention(tmp_path):
    gold, model = tmp_path / "gold", tmp_path / "model"
    gold.mkdir()
    for note in sorted((ROOT / "test/fixtures/notes").glob("*.txt"))[:3]:
        shutil.copy(note, gold)
        # This hospital calls every test a treatment.
        labels = note.with_suffix(".ann").read_text().replace("\ttest ", "\ttreatment ")
        (gold / f"{note.stem}.ann").write_text(labels)

    run("npm", "run", "ts", "training/prepare.ts", "folder", gold, tmp_path / "own.jsonl")
    options = ["--train", tmp_path / "own.jsonl", "--checkpoint", tmp_path / "checkpoint.pt", "--epochs", "15"]
    run(sys.executable, "training/train.py", "--from", "server/model", "--out", model, *options)

    def exact_f1(*flags):
        return json.loads(run("node", "dist/cli.js", "evaluate", gold, "--json", *flags))["spans"]["exact"]["f1"]

    assert exact_f1("--model", model) > exact_f1() + 0.05
