"""Trains the tagger, or fine-tunes a model, and writes a model folder."""

import os
import random
from pathlib import Path

import click
import numpy as np
import torch

from fitting import Model, fit
from model_folder import folded, read_model, write_model
from network import MAIN_HEAD, Network, WordTable
from sentences import Sentence, read_header, read_sentences

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
EXISTING = click.Path(exists=True, path_type=Path)
AUGMENTED_SHARE = 0.5
# Sentences an epoch, as a share of the training sentences.
TAUGHT_SHARE = 0.25
OTHER_CORPUS_SHARE = 0.04


def new_model(vocabulary: Path, train: Path, other_heads: list[str], without: tuple[str, ...]) -> Model:
    header, stored = read_header(train), np.load(vocabulary)
    vectors = torch.from_numpy(stored["vectors"])
    if "vectors" in without:
        vectors[:, : int(stored["pretrained"])] = 0
    if "lexicons" in without:
        vectors[:, int(stored["pretrained"]) :] = 0
    network = Network(WordTable(vectors, int(stored["learned"])), len(header["tags"]), header["labels"], other_heads)
    return Model(network, {word: i for i, word in enumerate(stored["words"].tolist())}, header["labels"])


def share_of(sentences: list[Sentence], count: float, rng: random.Random) -> list[Sentence]:
    return rng.sample(sentences, min(len(sentences), round(count)))


@click.command()
@click.option("--train", "train_files", multiple=True, required=True, type=EXISTING, help="Labelled sentences.")
@click.option("--dev", type=EXISTING, help="Sentences to score after each epoch.")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The model folder to write.")
@click.option("--checkpoint", required=True, type=click.Path(path_type=Path), help="Resumed when it exists.")
@click.option("--vocabulary", type=EXISTING, help="From vocabulary.py, to train a new model.")
@click.option("--from", "base", type=EXISTING, help="A model folder, to fine-tune it.")
@click.option("--augmented", type=EXISTING, help="Altered copies of the training sentences.")
@click.option("--taught", type=EXISTING, help="Sentences that teacher.py labelled.")
@click.option("--other", "other_files", multiple=True, type=EXISTING, help="A corpus that gets a head of its own.")
@click.option("--without", multiple=True, type=click.Choice(["vectors", "lexicons"]), help="To measure its worth.")
@click.option("--epochs", default=30, show_default=True)
@click.option("--rate", default=0.004, show_default=True)
@click.option("--threads", default=1, show_default=True)
def main(
    train_files: tuple[Path, ...],
    dev: Path | None,
    out: Path,
    checkpoint: Path,
    vocabulary: Path | None,
    base: Path | None,
    augmented: Path | None,
    taught: Path | None,
    other_files: tuple[Path, ...],
    without: tuple[str, ...],
    epochs: int,
    rate: float,
    threads: int,
) -> None:
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    header = read_header(train_files[0])
    others = {file.stem: read_sentences(file) for file in other_files}
    if base and not vocabulary and not others:
        model = read_model(base, header)
    elif vocabulary and not base:
        model = new_model(vocabulary, train_files[0], list(others), without)
    else:
        raise click.UsageError("Give either --vocabulary, or --from without --other.")
    train = [sentence for file in train_files for sentence in read_sentences(file)]
    altered, guessed, held_out = (read_sentences(file) if file else [] for file in (augmented, taught, dev))

    def curriculum(_epoch: int, rng: random.Random) -> dict[str, list[Sentence]]:
        own = share_of(altered, AUGMENTED_SHARE * len(train), rng)
        own += share_of(train, len(train) - len(own), rng) + share_of(guessed, TAUGHT_SHARE * len(train), rng)
        return {MAIN_HEAD: own} | {
            name: share_of(s, OTHER_CORPUS_SHARE * len(train), rng) for name, s in others.items()
        }

    shipped = folded(fit(model, curriculum, held_out, epochs, rate, checkpoint))
    write_model(shipped, header, out)
    if held_out:
        print(f"Dev F1 with the word table in int8: {shipped.f1(held_out):.4f}")


if __name__ == "__main__":
    main()
