"""How long files take to read and write. Run: python bench/files.py [--large]"""

import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from sheets.data_columns import read_columns
from sheets.dataset import build_dataset
from sheets.packing import pack, unpack
from sheets.table import read_table
from sheets.writing import Cell, csv_chunks, write_xlsx

HEADER = [*(f"x{index}" for index in range(1, 11)), "y"]


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def report(label: str, work: Callable[..., object], *arguments: object) -> None:
    start = cpu_seconds()
    work(*arguments)
    print(f"{label:<58}{cpu_seconds() - start:8.3f} s of CPU", flush=True)


def measurements(count: int, places: int) -> Iterator[list[Cell]]:
    points = np.random.default_rng(0).normal(50, 15, (count, 10)).round(places)
    return ([*row, int(row[0] + row[1] > 2 * row[2])] for row in map(np.ndarray.tolist, points))


def answers(count: int) -> Iterator[list[Cell]]:
    for row in range(count):
        yield [f"Student {row % 2000}", "Homework 1", "walk", row % 7, "=3/8", 0.5, "equal-right", None]


def run_fit(path: Path) -> None:
    command = [Path(sys.executable).with_name("leafwalk"), "fit", path, "--target", "y", "--max-depth", "5"]
    subprocess.run(command, check=True, capture_output=True)


def main(folder: Path) -> None:
    for count, places in [(10_000, 2), (100_000, 2), (100_000, 14)]:
        path = folder / "data.csv"
        path.write_bytes(b"".join(csv_chunks(HEADER, measurements(count, places))))
        report(f"leafwalk fit, depth 5, {count:,} rows of CSV, {places} places", run_fit, path)
        packed = pack(build_dataset(read_columns(read_table(path.read_bytes())), "y").dataset)
        report(f"  unpack them from {len(packed) / 2**20:.1f} MB", unpack, packed)
    with (folder / "data.xlsx").open("wb") as file:
        write_xlsx(file, HEADER, measurements(100_000, 2))
    report("leafwalk fit, depth 5, 100,000 rows of XLSX", run_fit, folder / "data.xlsx")

    count = 1_000_000 if "--large" in sys.argv else 100_000
    report(f"write {count:,} rows of 8 cells as CSV", deque, csv_chunks(HEADER[:8], answers(count)), 0)
    with (folder / "answers.xlsx").open("wb") as file:
        report(f"write {count:,} rows of 8 cells as XLSX", write_xlsx, file, HEADER[:8], answers(count))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
