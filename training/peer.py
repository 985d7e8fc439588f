"""The benchmark's peer: spaCy's NER alone. Run as `peer.py whole|first NOTES.jsonl`."""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

import spacy

PASSES = 5


def main(measure: str, file: str) -> None:
    notes = [json.loads(line)["text"] for line in Path(file).read_text(encoding="utf-8").split("\n") if line]
    others = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
    nlp = spacy.load("en_core_web_lg", exclude=others)
    if measure == "first":
        found = len(nlp(notes[0]).ents)
        print(
            json.dumps({"entities": found, "peakBytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024}),
            flush=True,
        )
        return
    times = []
    for _ in range(PASSES + 1):
        started = time.perf_counter()
        for _doc in nlp.pipe(notes, batch_size=16):
            pass
        times.append(time.perf_counter() - started)
    print(json.dumps({"seconds": statistics.median(times[1:])}))


if __name__ == "__main__":
    main(*sys.argv[1:])
