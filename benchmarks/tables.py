"""Time and peak memory of read_table and prepare as a table grows, beside pandas.read_csv."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lrcore import prepare, read_table

SHAPES = [(10_000, 10), (100_000, 10), (1_000_000, 10), (100_000, 50)]
BLOCK = 10_000


def write_table(path: Path, rows: int, columns: int) -> None:
    """Numbers with a few gaps, one column in five of text, and a yes-or-no label."""
    rng = np.random.default_rng(0)
    block = pd.DataFrame(rng.normal(size=(BLOCK, columns - 1)).round(4)).add_prefix("x")
    block.loc[::100, "x1"] = np.nan
    for name in block.columns[::5]:
        block[name] = rng.choice(["north", "south", "east"], BLOCK)
    block["label"] = rng.choice(["no", "yes"], BLOCK)
    header, body = block.to_csv(index=False, na_rep="NA", lineterminator="\n").split("\n", 1)
    path.write_text(f"{header}\n{body * (rows // BLOCK)}", encoding="utf-8")


def measure(job: Callable[[], object]) -> str:
    """Processor time, then peak memory in a second run, since tracing slows the job down."""
    start = time.process_time()
    job()
    seconds = time.process_time() - start
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:,.0f} MB"


def report() -> str:
    lines = [
        "| Rows × columns | File | `pandas.read_csv` | `read_table` | `prepare` |",
        "|---|---|---|---|---|",
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, columns in SHAPES:
            write_table(path, rows, columns)
            jobs = [
                partial(pd.read_csv, path),
                partial(read_table, path),
                partial(prepare, read_table(path), "label"),
            ]
            size = f"{path.stat().st_size / 1e6:,.1f} MB"
            lines.append(f"| {rows:,} × {columns} | {size} | {' | '.join(map(measure, jobs))} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(report())
