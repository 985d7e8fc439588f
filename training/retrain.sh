#!/usr/bin/env bash
# Retrains all that ships in server/model: training/retrain.sh CORPORA LEXICONS
# Run again, it goes on from its last checkpoint. Remove training/work/ to start afresh.
set -euo pipefail
corpora=$(realpath "${1:?Name the folder of corpora.}")
lexicons=$(realpath "${2:?Name the folder of lexicons.}")
python=${PYTHON:-python3}
cd "$(dirname "$0")/.."
work=training/work
labelled=(--train "$work/train.jsonl" --train "$work/added.jsonl")

npm run build
npm run ts -- training/prepare.ts corpora "$corpora" "$work"
"$python" training/vocabulary.py "$work/vocabulary.npz" "${labelled[@]}" --lexicons "$lexicons" \
  --text "$work/cases.jsonl" --text "$work/maccrobat.jsonl" --text "$work/bc5cdr.jsonl"
"$python" training/train.py --vocabulary "$work/vocabulary.npz" "${labelled[@]}" --augmented "$work/augmented.jsonl" \
  --dev "$work/dev.jsonl" --checkpoint "$work/tagger.pt" --out server/model
"$python" training/word_vectors.py "$work/vocabulary.npz" server/data/word-vectors.bin --lexicons "$lexicons"
node dist/cli.js learn "$corpora/notes/train" "$work/added" --from-scratch --out server/model
