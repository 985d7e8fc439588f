"""Runs examples/spark_job.py in local mode, against the built command."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

ROOT = Path(__file__).parents[2]
ANALYZE = [str(ROOT / "dist" / "cli.js"), "analyze"]
TEXTS = [
    'No rash.\r\nHas "mild" gout.',
    "🙂 Has asthma. It is\u2028stable.",
    "Prednisone 40 mg was stopped. Prednisone 10 mg was started.",
    "",
]
NOTES: list[dict[str, Any]] = [{"id": number, "text": TEXTS[number % len(TEXTS)]} for number in range(12)]


def run_job(folder: Path, notes: list[dict[str, Any]], command: list[str]) -> subprocess.CompletedProcess[str]:
    pq.write_table(pa.Table.from_pylist(notes), folder / "notes.parquet")
    spark = "--master local[2,2] --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 pyspark-shell"
    environment = {
        **os.environ,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
        "PYSPARK_SUBMIT_ARGS": spark,
        "DEATH_MARK": str(folder / "died"),
    }
    job = [sys.executable, str(ROOT / "examples" / "spark_job.py"), "notes.parquet", "out", "--partitions", "2"]
    return subprocess.run(
        [*job, "--", *command], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )


def read_rows(folder: Path) -> list[dict[str, Any]]:
    return sorted(pq.read_table(folder / "out").to_pylist(), key=lambda row: int(row["id"]))


def plain_results() -> list[str]:
    lines = "".join(json.dumps(note) + "\n" for note in NOTES).encode()
    run = subprocess.run(["node", *ANALYZE, "-", "--format", "json"], input=lines, capture_output=True, check=True)
    return run.stdout.decode().split("\n")[:-1]


def test_equals_the_plain_command_though_a_worker_dies(tmp_path: Path) -> None:
    job = run_job(tmp_path, NOTES, ["node", "--require", str(Path(__file__).with_name("die-once.cjs")), *ANALYZE])

    assert job.returncode == 0, job.stderr
    assert "clinical-coref ended with code -9" in job.stderr
    rows = read_rows(tmp_path)
    assert [row["result"] for row in rows] == plain_results()
    assert [row["error"] for row in rows] == [None] * len(NOTES)
    asthma = {"start": 7, "end": 13, "text": "asthma", "type": "problem", "status": "present"}
    assert asthma.items() <= rows[1]["mentions"][0].items()


def test_a_bad_note_gets_an_error_and_the_rest_go_on(tmp_path: Path) -> None:
    bad: list[dict[str, Any]] = [{"id": 100, "text": "Zzyxquill\0"}, {"id": 101, "text": None}]
    job = run_job(tmp_path, bad + NOTES, ["node", *ANALYZE])

    assert job.returncode == 1
    assert "could not be analysed: 2" in job.stderr
    assert "Zzyxquill" not in job.stderr
    *good, binary, empty = read_rows(tmp_path)
    assert [row["result"] for row in good] == plain_results()
    assert "NUL" in binary["error"]
    assert "not a string" in empty["error"]


def test_fails_when_the_command_cannot_start(tmp_path: Path) -> None:
    job = run_job(tmp_path, NOTES, ["node", *ANALYZE, "--model", "missing"])

    assert job.returncode != 0
    assert "Cannot load the model" in job.stderr
    assert not (tmp_path / "out" / "_SUCCESS").exists()
