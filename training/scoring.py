"""Exact span F1 over problems, tests and treatments, to watch a training run. Reported figures come from `evaluate`."""

from collections.abc import Iterable, Sequence

from crf import can_end, can_start

CONCEPT_TYPES = ("problem", "test", "treatment")


def concept_spans(path: Sequence[int], labels: Sequence[str]) -> set[tuple[int, int, str]]:
    spans = set()
    start = 0
    for end, label in enumerate(labels[i] for i in path):
        if can_start(label):
            start = end
        if can_end(label) and label[2:] in CONCEPT_TYPES:
            spans.add((start, end, label[2:]))
    return spans


def exact_f1(gold_and_found: Iterable[tuple[Sequence[int], Sequence[int]]], labels: Sequence[str]) -> float:
    right = total = 0
    for paths in gold_and_found:
        gold, found = (concept_spans(path, labels) for path in paths)
        right += len(gold & found)
        total += len(gold) + len(found)
    return 2 * right / max(total, 1)
