"""Counts spaCy's tags over the product's tokens into the table of its part-of-speech tagger."""

import json
import math
from collections import Counter, defaultdict
from pathlib import Path

import click
import spacy
from spacy.tokens import Doc

START = "<start>"
MOST_CHOICES = 3


def costs(counts: Counter[str], totals: Counter[str]) -> str:
    """Negative log-probabilities of a word given each of its likely tags, less the smallest."""
    likely = [(tag, n) for tag, n in counts.most_common(MOST_CHOICES) if n >= 0.03 * counts.total()]
    raw = {tag: -math.log(n / totals[tag]) for tag, n in likely}
    return " ".join(f"{tag}={round(10 * (cost - min(raw.values())))}" for tag, cost in raw.items())


@click.command()
@click.argument("sentences", type=click.Path(exists=True, path_type=Path))
@click.argument("table", type=click.Path(path_type=Path))
def main(sentences: Path, table: Path) -> None:
    """SENTENCES has a JSON line a sentence, with its tokens as `texts` and their keys as `words`."""
    nlp = spacy.load("en_core_web_lg", enable=["tok2vec", "tagger"])
    rows = [json.loads(line) for line in sentences.read_text(encoding="utf-8").splitlines()]
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    after: dict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for row, doc in zip(rows, nlp.pipe(Doc(nlp.vocab, words=row["texts"]) for row in rows), strict=True):
        tags = [token.tag_ for token in doc]
        totals.update(tags)
        for word, tag, previous in zip(row["words"], tags, [START, *tags], strict=False):
            by_word[word][tag] += 1
            after[previous][tag] += 1
    by_suffix: dict[str, Counter[str]] = defaultdict(Counter)
    for word, counts in by_word.items():
        if counts.total() <= 3:
            for suffix in {word[-3:], word[-2:], ""}:
                by_suffix[suffix].update(counts)

    names = [START, *sorted(totals)]
    lines = ["kind\tkey\tcosts"]
    for previous in names:
        total = after[previous].total() + len(names)
        steps = (f"{tag}={round(-10 * math.log((after[previous][tag] + 1) / total))}" for tag in names)
        lines.append(f"after\t{previous}\t{' '.join(steps)}")
    for kind, entries, fewest in (("suffix", by_suffix, 8), ("word", by_word, 2)):
        lines += [f"{kind}\t{key}\t{costs(n, totals)}" for key, n in sorted(entries.items()) if n.total() >= fewest]
    table.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
