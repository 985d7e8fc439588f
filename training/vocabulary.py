"""Builds the vocabulary and its frozen features: spaCy's word vectors, and which term lists hold each word."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import spacy

from sentences import read_sentences

SIZE = 90_000
MESH_KINDS = {
    "A": "anatomy",
    "C": "problem",
    "F03": "problem",
    "E01": "test",
    "D": "chemical",
    "E02": "therapy",
    "E04": "therapy",
    "E07": "device",
    "M01": "person",
}
KINDS = ["drug", *dict.fromkeys(MESH_KINDS.values())]
SHIPPED_TABLES = Path(__file__).parent.parent / "server" / "data"


def rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as lines:
        if file.suffix == ".csv":
            return list(csv.DictReader(lines))
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def listed_terms(lexicons: Path) -> Iterator[tuple[str, str]]:
    """Yields a kind, and terms of that kind joined by bars."""
    trees = {row["id"]: row["tree_numbers"].split("|") for row in rows(lexicons / "mesh" / "descriptors.tsv")}
    for row in rows(lexicons / "mesh" / "terms.tsv"):
        numbers = trees.get(row["descriptor"], [])
        for kind in {kind for tree, kind in MESH_KINDS.items() if any(n.startswith(tree) for n in numbers)}:
            yield kind, row["term"]
    for file in ("disease_ontology/diseases.tsv", "symptom_ontology/symptoms.tsv"):
        yield from (("problem", f"{row['name']}|{row['exact_synonyms']}") for row in rows(lexicons / file))
    yield from (("test", f"{row['name']}|{row['synonyms']}") for row in rows(lexicons / "lab_tests_ncit" / "terms.tsv"))
    yield from (("drug", row["Common name"]) for row in rows(lexicons / "drugbank_vocabulary/drugbank_vocabulary.csv"))
    yield from (("drug", f"{row['generic']}|{row['names']}") for row in rows(SHIPPED_TABLES / "drugs.tsv"))
    for row in rows(SHIPPED_TABLES / "synonyms.tsv"):
        yield row["type"].replace("treatment", "therapy"), row["names"]


def list_features(lexicons: Path) -> dict[str, list[float]]:
    """For each kind, whether the word is a whole term, and whether it is part of one."""
    features: dict[str, list[float]] = defaultdict(lambda: [0.0] * (2 * len(KINDS)))
    for kind, terms in listed_terms(lexicons):
        for term in terms.lower().split("|"):
            words = re.findall(r"[a-z][a-z0]{1,23}\b", re.sub(r"\d", "0", term))
            for word in words:
                features[word][2 * KINDS.index(kind) + (len(words) > 1)] = 1.0
    return dict(features)


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--train", "train_files", multiple=True, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--text", "text_files", multiple=True, type=click.Path(exists=True, path_type=Path))
@click.option("--lexicons", required=True, type=click.Path(exists=True, path_type=Path))
def main(out: Path, train_files: tuple[Path, ...], text_files: tuple[Path, ...], lexicons: Path) -> None:
    """Words seen twice in the training sentences come first, since only they get learned offsets."""
    vocab = spacy.load("en_core_web_lg", exclude=["tok2vec", "tagger", "parser", "ner", "lemmatizer"]).vocab
    table = np.asarray(vocab.vectors.data)
    vector_rows: dict[str, int] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda entry: entry[1]):
        text = vocab.strings[key]
        word = re.sub(r"\d", "0", text.lower())
        if re.fullmatch(r"[!-~]{1,24}", word) and (word not in vector_rows or text == word):
            vector_rows[word] = row
    listed = list_features(lexicons)
    seen, read = (
        Counter(word for file in files for sentence in read_sentences(file) for word in sentence.words)
        for files in (train_files, text_files)
    )

    learned = ["<unknown>", *(word for word, count in seen.most_common() if count >= 2)]
    common = [word for word in vector_rows if re.fullmatch(r"[a-z][a-z0]*", word)]
    in_order_of_worth = [
        *learned,
        *(word for word, _ in (seen + read).most_common() if word in vector_rows or word in listed),
        *(word for word in listed if word in vector_rows),
        *common[:30_000],
        *(word for word, features in listed.items() if features[0]),
        *(word for word, features in listed.items() if any(features[::2])),
        *common,
    ]
    words = list(dict.fromkeys(in_order_of_worth))[:SIZE]
    vectors = np.zeros((len(words), table.shape[1] + 2 * len(KINDS)), dtype=np.float32)
    scale = 0.5 / table[:20_000].std()
    for i, word in enumerate(words):
        if word in vector_rows:
            vectors[i, : table.shape[1]] = scale * table[vector_rows[word]]
        vectors[i, table.shape[1] :] = 2 * np.array(listed.get(word, 0.0))
    np.savez(out, words=np.array(words), vectors=vectors, learned=len(learned), pretrained=table.shape[1])


if __name__ == "__main__":
    main()
