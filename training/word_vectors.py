"""Learns the narrow word vectors by which co-reference tells how alike two names are.

General word vectors put "hypotension" beside "hypertension". These are tuned so that the names of one thing, in MeSH,
the ontologies and the shipped tables, lie close together.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn

from sentences import padded
from vocabulary import SHIPPED_TABLES, rows

SIZE = 48
COMMON_WORDS = 16_000
MOST_WORDS = 36_000
STEPS = 1500
BATCH = 512
TEMPERATURE = 0.1
SHIPPED_REPEATS = 6


def synonym_sets(lexicons: Path) -> Iterator[list[str]]:
    trees = {row["id"]: row["tree_numbers"] for row in rows(lexicons / "mesh" / "descriptors.tsv")}
    by_descriptor: dict[str, list[str]] = defaultdict(list)
    for row in rows(lexicons / "mesh" / "terms.tsv"):
        if re.search(r"(^|\|)(A|C|E0[1247]|F03)", trees.get(row["descriptor"], "")):
            by_descriptor[row["descriptor"]].append(row["term"])
    yield from by_descriptor.values()
    for row in rows(lexicons / "disease_ontology" / "diseases.tsv"):
        yield [row["name"], *row["exact_synonyms"].split("|"), *row["parent_names"].split("|")]
    shipped = [row["names"] for row in rows(SHIPPED_TABLES / "synonyms.tsv")]
    shipped += [f"{row['generic']}|{row['classes']}" for row in rows(SHIPPED_TABLES / "drugs.tsv")]
    shipped += [f"{row['site']}|{row['names']}" for row in rows(SHIPPED_TABLES / "anatomy.tsv")]
    for row in rows(SHIPPED_TABLES / "kinds.tsv"):
        shipped += [f"{row['general']}|{name}" for name in row["specific"].split("|")]
    yield from (names.split("|") for names in shipped * SHIPPED_REPEATS)


def words_of(name: str) -> list[str]:
    return re.findall(r"[a-z]{3,}", name.lower())


@click.command()
@click.argument("vocabulary", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--lexicons", required=True, type=click.Path(exists=True, path_type=Path))
def main(vocabulary: Path, out: Path, lexicons: Path) -> None:
    """The file holds the count of words, their int8 rows, and then the words as lines."""
    stored = np.load(vocabulary)
    features = stored["vectors"]
    sets = list(synonym_sets(lexicons))
    listed = {word for names in sets for name in names for word in words_of(name)}
    known = features[:, : int(stored["pretrained"])].any(1)
    chosen = [
        (row, word)
        for row, word in enumerate(stored["words"].tolist())
        if words_of(word) == [word] and (word in listed or (row < COMMON_WORDS and known[row]))
    ][:MOST_WORDS]
    ids = {word: i + 1 for i, (_, word) in enumerate(chosen)}
    general = torch.from_numpy(features[[0, *(row for row, _ in chosen)]])
    bags = [{tuple(sorted(ids[w] for w in words_of(name) if w in ids)) for name in names} - {()} for names in sets]
    lessons = [sorted(names) for names in bags if len(names) > 1]

    torch.manual_seed(0)
    rng = random.Random(0)
    projection = nn.Linear(general.shape[1], SIZE)
    offsets = nn.Parameter(torch.zeros(len(general), SIZE))
    optimizer = torch.optim.AdamW([offsets], lr=5e-3, fused=True)
    optimizer.add_param_group({"params": projection.parameters(), "lr": 2e-3})

    def embed(names: list[tuple[int, ...]]) -> Tensor:
        words = padded(names)
        distinct, places = words.unique(return_inverse=True)
        # Dropping words keeps a pair that shares most of them from being too easy to teach anything.
        kept = (words > 0) * (0.01 + (torch.rand(words.shape) > 0.2))
        vectors = (projection(general[distinct]) + offsets[distinct])[places]
        return nn.functional.normalize((vectors * kept.unsqueeze(2)).sum(1))

    for _ in range(STEPS):
        pairs = [rng.sample(names, 2) for names in rng.sample(lessons, BATCH)]
        ones, others = embed([name for side in (0, 1) for name in (pair[side] for pair in pairs)]).chunk(2)
        nn.functional.cross_entropy(ones @ others.T / TEMPERATURE, torch.arange(BATCH)).backward()
        optimizer.step()
        optimizer.zero_grad()

    narrow = (projection(general) + offsets)[1:].detach().numpy()
    table = np.clip(np.round(127 * narrow / np.quantile(np.abs(narrow), 0.9999)), -127, 127).astype(np.int8)
    out.write_bytes(len(ids).to_bytes(4, "little") + table.tobytes() + "\n".join(ids).encode("ascii"))


if __name__ == "__main__":
    main()
