"""Fine-tunes a BERT-class tagger, and has it label sentences for the BiLSTM-CRF to learn from."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import click
import torch
from torch import Tensor
from transformers import AutoModelForTokenClassification, AutoTokenizer

from crf import Crf
from model_folder import read_model
from scoring import exact_f1
from sentences import Sentence, batches, padded, read_header, read_sentences, to_inputs

EXISTING = click.Path(exists=True, path_type=Path)
BATCH_TOKENS = 300
LONGEST_SENTENCE = 80
# A label this likely stays allowed, so that the student is not taught the teacher's doubts as facts.
PLAUSIBLE = 0.25


class Teacher:
    def __init__(self, name: str, labels: Sequence[str]) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModelForTokenClassification.from_pretrained(
            name, num_labels=len(labels), attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        )

    def scores(self, batch: Sequence[Sentence]) -> Tensor:
        """Each word is scored at its first piece."""
        pieces = self.tokenizer([s.words for s in batch], is_split_into_words=True, padding=True, return_tensors="pt")
        firsts = [[pieces.word_ids(i).index(w) for w in range(len(s.words))] for i, s in enumerate(batch)]
        logits: Tensor = self.encoder(**pieces).logits
        return logits[torch.arange(len(batch)).unsqueeze(1), torch.tensor(firsts)]

    def fit(self, sentences: Sequence[Sentence], epochs: int, rate: float, saved: Path) -> None:
        self.encoder.get_input_embeddings().requires_grad_(False)
        weights = [weight for weight in self.encoder.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(weights, lr=rate, fused=True)
        done = 0
        if saved.exists():
            done, encoder_state, optimizer_state = torch.load(saved)
            self.encoder.load_state_dict(encoder_state)
            optimizer.load_state_dict(optimizer_state)
        for epoch in range(done, epochs):
            rng = random.Random(epoch)
            work = batches(sentences, BATCH_TOKENS, rng)
            rng.shuffle(work)
            for i, batch in enumerate(work):
                progress = (epoch + i / len(work)) / epochs
                optimizer.param_groups[0]["lr"] = rate * min(20 * progress, 1 - progress)
                gold = padded([sentence.labels for sentence in batch]).long()
                loss = torch.nn.functional.cross_entropy(self.scores(batch).transpose(1, 2), gold, reduction="sum")
                (loss / BATCH_TOKENS).backward()
                torch.nn.utils.clip_grad_norm_(weights, 1.0)
                optimizer.step()
                optimizer.zero_grad()
            torch.save((epoch + 1, self.encoder.state_dict(), optimizer.state_dict()), saved)
            print(f"Epoch {epoch + 1}/{epochs}", flush=True)
        self.encoder.eval()


def short(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if len(sentence.words) <= LONGEST_SENTENCE]


@click.command()
@click.option("--train", "train_files", multiple=True, required=True, type=EXISTING)
@click.option("--dev", required=True, type=EXISTING)
@click.option("--checkpoint", required=True, type=click.Path(path_type=Path), help="Resumed when it exists.")
@click.option("--partner", required=True, type=EXISTING, help="A model folder, whose scores join the teacher's.")
@click.option("--text", required=True, type=EXISTING, help="Sentences to label.")
@click.option("--out", required=True, type=click.Path(path_type=Path))
@click.option("--sentences", "count", default=10_000, show_default=True, help="How many to label.")
@click.option("--name", default="sentence-transformers/all-MiniLM-L6-v2", show_default=True)
@click.option("--epochs", default=3, show_default=True)
@click.option("--rate", default=3e-4, show_default=True)
def main(
    train_files: tuple[Path, ...],
    dev: Path,
    checkpoint: Path,
    partner: Path,
    text: Path,
    out: Path,
    count: int,
    name: str,
    epochs: int,
    rate: float,
) -> None:
    torch.manual_seed(0)
    header = read_header(dev)
    labels = header["labels"]
    teacher = Teacher(name, labels)
    teacher.fit(short([s for file in train_files for s in read_sentences(file)]), epochs, rate, checkpoint)
    torch.set_grad_enabled(False)
    student = read_model(partner, header)
    student.network.eval()
    crf = student.network.head().crf

    def joint_scores(batch: Sequence[Sentence], own: Tensor) -> Tensor:
        return student.network.scores(to_inputs(batch, student.word_ids)) + own

    alone: list[tuple[list[int], list[int]]] = []
    together: list[tuple[list[int], list[int]]] = []
    for batch in batches(read_sentences(dev), 1000):
        own, gold = teacher.scores(batch), [sentence.labels for sentence in batch]
        alone += zip(gold, Crf(labels).viterbi(own), strict=True)
        together += zip(gold, crf.viterbi(joint_scores(batch, own)), strict=True)
    print(
        f"Dev F1: teacher {exact_f1(alone, labels):.4f}, with its partner {exact_f1(together, labels):.4f}", flush=True
    )

    unlabelled = short(read_sentences(text))
    rows = [header]
    for batch in batches(random.Random(0).sample(unlabelled, min(count, len(unlabelled))), 1000):
        scores = joint_scores(batch, teacher.scores(batch))
        plausible = ((scores / 2).softmax(2) > PLAUSIBLE).long()
        bits = (plausible << torch.arange(len(labels))).sum(2).tolist()
        for sentence, path, others in zip(batch, crf.viterbi(scores), bits, strict=True):
            allowed = [bit | 1 << label for bit, label in zip(others, path, strict=True)]
            rows.append(vars(sentence) | {"labels": path, "allowed": allowed})
    out.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
