"""Sends a Parquet table of notes through clinical-coref, and writes a Parquet table with a row a note.

spark-submit examples/spark_job.py NOTES OUT [-- COMMAND...]
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

# The fields that become typed columns. `result` keeps all of them.
FIELDS = """
    mentions array<struct<start: int, end: int, text: string, type: string, status: string, chain: int>>,
    filtered array<struct<mention: int, other: int, reason: string>>
"""
BAD_NOTE = re.compile(r"^clinical-coref: standard input, line (\d+)[^:]*: (.*)$", re.MULTILINE)


def analyze_batches(command: Sequence[str], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Gives each note a result or an error. If one has neither, the task fails, and Spark tries it again."""
    for batch in batches:
        notes = batch.to_pylist()
        lines = "".join(json.dumps(note) + "\n" for note in notes).encode()
        run = subprocess.run([*command, "-", "--format", "json"], input=lines, capture_output=True, check=False)
        messages = run.stderr.decode(errors="replace")
        sys.stderr.write(messages)
        errors = {int(line) - 1: cause for line, cause in BAD_NOTE.findall(messages)}
        printed = [line.decode() for line in run.stdout.split(b"\n")[:-1]]
        if run.returncode not in (0, 1) or len(printed) + len(errors) != len(notes):
            raise RuntimeError(
                f"clinical-coref ended with code {run.returncode} after {len(printed)} notes. {messages}"
            )

        results = iter(printed)
        columns = {
            "id": [note["id"] for note in notes],
            "result": [None if row in errors else next(results) for row in range(len(notes))],
            "error": [errors.get(row) for row in range(len(notes))],
        }
        yield pa.RecordBatch.from_pydict(columns, schema=pa.schema((name, pa.string()) for name in columns))


def analyze(notes: DataFrame, command: Sequence[str], id_column: str = "id", text_column: str = "text") -> DataFrame:
    """Returns the columns id, mentions, filtered, result and error."""
    return (
        notes.select(sql.col(id_column).cast("string").alias("id"), sql.col(text_column).alias("text"))
        .mapInArrow(partial(analyze_batches, command), "id string, result string, error string")
        .withColumn("parsed", sql.from_json("result", FIELDS))
        .select("id", "parsed.*", "result", "error")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Analyses a Parquet table of notes.")
    parser.add_argument("notes")
    parser.add_argument("out", help="a folder that does not exist yet")
    parser.add_argument("command", nargs="*", default=["clinical-coref", "analyze"], help="as a worker runs it")
    parser.add_argument("--id-column", default="id")
    parser.add_argument("--text-column", default="text")
    parser.add_argument("--partitions", type=int, default=200, help="a few for each core")
    args = parser.parse_intermixed_args()

    # A batch and its results are held in memory, and each batch starts the command once.
    spark = SparkSession.builder.config("spark.sql.execution.arrow.maxRecordsPerBatch", 1000).getOrCreate()
    # Spark splits by file size, which leaves most cores idle when the work is this heavy for its bytes.
    notes = spark.read.parquet(args.notes).repartition(args.partitions)
    analyze(notes, args.command, args.id_column, args.text_column).write.parquet(args.out)

    failed = spark.read.parquet(args.out).where("error is not null").count()
    if failed:
        sys.exit(f"Notes that could not be analysed: {failed}. See the error column in {args.out}.")


if __name__ == "__main__":
    main()
