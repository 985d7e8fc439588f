"""Writes the narrow word vectors by which co-reference tells how alike two names are."""

from pathlib import Path

import click
import numpy as np

WORDS = 30_000
SIZE = 48
CLINICAL_WORDS = 12_000


@click.command()
@click.argument("vocabulary", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
def main(vocabulary: Path, out: Path) -> None:
    """The file holds the count of words, their int8 rows, and then the words as lines."""
    stored = np.load(vocabulary)
    words, features, width = stored["words"], stored["vectors"], int(stored["pretrained"])
    rows = np.flatnonzero(features[:, :width].any(1) & np.char.isalpha(words))[:WORDS]
    vectors = features[rows, :width] / np.linalg.norm(features[rows, :width], axis=1, keepdims=True)
    # The axes are those along which the listed medical words differ from each other.
    medical = vectors[features[rows, width:].any(1)][:CLINICAL_WORDS]
    axes = np.linalg.svd(medical - medical.mean(0), full_matrices=False)[2][1 : SIZE + 1]
    narrow = (vectors - medical.mean(0)) @ axes.T
    table = np.round(127 * narrow / np.abs(narrow).max()).astype(np.int8)
    out.write_bytes(len(rows).to_bytes(4, "little") + table.tobytes() + "\n".join(words[rows]).encode("ascii"))


if __name__ == "__main__":
    main()
