"""Times the Python package on columns, on one thread, and prints rows of a Markdown table.

Usage: python benches/columns.py PROGRAM

The argument is the command-line program, which is the baseline for solutions. The packages
`slidebase`, `polars` and `pyarrow` must be installed.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import timeit

import numpy as np
import polars as pl
import pyarrow as pa

import slidebase

PAIRS = 2_000_000
ROUNDS = 9

# Prints the peak memory in kB, after labelling a stream of as many batches as its argument says.
STREAM = """
import itertools, resource, sys, pyarrow as pa, slidebase
batch = pa.record_batch({"start": ["8672543.1"] * 100_000})
batches = itertools.repeat(batch, int(sys.argv[1]))
source = pa.RecordBatchReader.from_batches(batch.schema, batches)
labelled = slidebase.label(source, goal="last", fields=["distance", "solution"])
for _ in pa.RecordBatchReader.from_stream(labelled):
    pass
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def race(calls, baseline):
    """Prints each call's median time against the first's. They take turns, to share the noise."""
    rounds = [[timeit.timeit(call, number=1) for call in calls.values()] for _ in range(ROUNDS)]
    base, *times = (statistics.median(own) / PAIRS * 1e9 for own in zip(*rounds, strict=True))
    for what, ns in zip(list(calls)[1:], times, strict=True):
        ratio = f"{ns / base:.2f}x {baseline} ({base:.1f} ns)"
        print(f"| Python {what} | {ns:.1f} ns a pair | {ratio} |", flush=True)


def texts(boards, separator):
    return pl.Series(boards).cast(pl.Array(pl.String, 9)).arr.join(separator)


FORMS = {
    "string views": lambda boards: texts(boards, ""),
    "strings": lambda boards: texts(boards, "").to_arrow().cast(pa.string()),
    "strings with spaces": lambda boards: texts(boards, " "),
    "categories": lambda boards: texts(boards, "").to_arrow().dictionary_encode(),
    "lists of uint8": lambda boards: pl.Series(boards).arr.to_list(),
    "lists of int64": lambda boards: pl.Series(boards.astype(np.int64)).arr.to_list(),
    "fixed-size lists": pl.Series,
    "nested lists": lambda boards: pl.Series(boards.reshape(-1, 3, 3)).cast(
        pl.List(pl.List(pl.UInt8))
    ),
}


def label(frame, **keywords):
    for _ in pa.RecordBatchReader.from_stream(slidebase.label(frame, threads=1, **keywords)):
        pass


def distances(name, form, boards):
    starts, goals = map(form, boards)
    columns = {"start": starts, "goal": goals}
    frame = pl.DataFrame(columns) if isinstance(starts, pl.Series) else pa.table(columns)
    calls = {
        "array": lambda: slidebase.distances(*boards, dtype=np.int8),
        f"`distances` on {name}": lambda: slidebase.distances(starts, goals, dtype=np.int8),
        f"`label` on {name}": lambda: label(frame),
    }
    race(calls, "a `uint8` array")


def mixed_shapes(boards):
    starts = texts(boards[0], "")
    other = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
    plain, early, first = (
        pl.DataFrame({"start": starts.clone().scatter(rows, other)}) for rows in ([], [10], [0])
    )
    calls = {
        "plain": lambda: label(plain, goal="last"),
        "`label` with one 4x4 row": lambda: label(early, goal="last"),
        "the same as the first row": lambda: label(first, goal="last"),
    }
    race(calls, "3x3 rows alone")


def solutions(program):
    starts, goals = (texts(side, "") for side in slidebase.sample("random", PAIRS, seed=1))
    frame = pl.DataFrame({"start": starts, "goal": goals})
    with tempfile.NamedTemporaryFile() as file:
        frame.write_csv(file.name, separator="\n", include_header=False)
        command = [program, "solve", "--threads", "1", "-i", file.name]
        calls = {
            "program": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
            "`label`, solutions": lambda: label(frame, fields=["solution"]),
            "`solve_batch` on columns": lambda: slidebase.solve_batch(starts, goals),
        }
        race(calls, "the command line")


def memory():
    once, tenfold = (
        int(subprocess.check_output([sys.executable, "-c", STREAM, str(batches)])) / 1000
        for batches in (20, 200)
    )
    what = "Python `label`, peak memory for 20 million rows"
    print(f"| {what} | {tenfold:.0f} MB | {once:.0f} MB for 2 million |", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Times the Python package on columns.")
    parser.add_argument("program")
    # First, because a child process inherits its parent's peak.
    memory()
    ordered, rng = np.tile(np.arange(9, dtype=np.uint8), (PAIRS, 1)), np.random.default_rng(1)
    boards = [rng.permuted(ordered, axis=1) for _ in range(2)]
    for name, form in FORMS.items():
        distances(name, form, boards)
    mixed_shapes(boards)
    solutions(parser.parse_args().program)


if __name__ == "__main__":
    main()
