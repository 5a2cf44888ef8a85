"""Feeds seeded nonsense to every answer reader and every tree reader, under a cap on memory and time.

python -m bench.fuzz [--texts N] [--seed S]
"""

import argparse
import json
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from classroom.materials_trees import read_tree
from classroom.refusal import Refused
from exercises.stored import parse_json, to_json, tree_from_json
from tests.support.fields import FIELDS, PIECES, PLAIN, check_reader
from trees.pasted import read_export_text
from trees.setting import Setting
from trees.text import export_text
from trees.tree import Leaf, Node

MEMORY_BYTES = 1 << 30
CPU_SECONDS = 300
SLOWEST_SECONDS = 0.25

TREE = Node("x1", Fraction(7, 2), Node("x2", Fraction(4), Leaf("0"), Leaf("1")), Leaf("1"))
ANSWERS = (
    *(
        "(1+2+2)/3",
        "2^3 leaves",
        "mixed",
        "1 250,5",
        "75%",
        "1.5, 2.5, 3",
        "A, B, mixed",
        "no, no, yes",
        "(2, 4.5)",
        "x1 <= 3",
    ),
    "3.5 < x1 <= 5.5 and x2 in (4.5, inf)",
    "petal length <= 2",
    "not (soil is clay) and petal length <= 2",
    "sugar = 2, soil is clay, not soil is sand",
    "x1 = 3.5; x2 = 4 from 0 to 3.5",
    "rainfall = 500 mm; temperature = 4 for rainfall > 500",
    "if x1 <= 3.5 then (x2 <= 4 ? A : B) else 1",
    "if âge <= 3 then -1/2 elif soil is clay: 2 else 3",
)
TREE_PIECES = (*PIECES, "|--- ", "|   ", "class: ", "value: [", '{"yes":', '"value"', "null", "1e999", "NaN")


def texts(rng: random.Random, seeds: tuple[str, ...], pieces: tuple[str, ...], limit: int) -> Iterator[str]:
    """Good texts with a few changes, jumbles, and long repeats that would show up any slow growth."""
    while True:
        text = rng.choice(seeds) if rng.random() < 0.7 else ""
        for _ in range(rng.choice((1, 1, 2, 3, 8))):
            start = rng.randint(0, len(text))
            end = start + rng.choice((0, 0, 1, 3))
            piece = rng.choice(pieces) if rng.random() < 0.9 else chr(rng.randrange(0x3000))
            if rng.random() < 0.01:
                piece += rng.choice(("", rng.choice(pieces)))
                piece *= rng.randint(1, max(1, limit - len(text)) // len(piece) + 1)
            text = text[:start] + rng.choice(("", " ")) + piece + text[end:]
        yield text


def check_tree_reader(read: Callable[[str], object], refusal: type[Exception], text: str) -> bool:
    try:
        read(text)
    except refusal:
        return False
    return True


def fuzz(name: str, check: Callable[[str], bool], source: Iterator[str], count: int) -> int:
    read, faults, slowest, began = 0, 0, 0.0, time.process_time()
    for _ in range(count):
        text, start = next(source), time.process_time()
        try:
            read += check(text)
        except Exception as error:
            faults += 1
            print(f"  {error!r} on {text[:200]!a}")
        if (spent := time.process_time() - start) > SLOWEST_SECONDS:
            faults += 1
            print(f"  {spent:.2f} s on {text[:200]!a}")
        slowest = max(slowest, spent)
    mean = (time.process_time() - began) / count
    times = f"mean {mean * 1e3:.3f} ms, slowest {slowest * 1e3:.0f} ms"
    print(f"{name:12} {read:7} read {faults:3} faults   {times}")
    return faults


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--texts", type=int, default=10_000, help="for each reader")
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    rng, faults = random.Random(arguments.seed), 0
    for field in FIELDS:
        good = tuple(answer for answer in ANSWERS if check_reader(field, answer))
        source = texts(rng, good, PIECES, field.max_length)
        faults += fuzz(field.type, partial(check_reader, field), source, arguments.texts)
    exported = (export_text(TREE, Setting(PLAIN)), export_text(TREE, Setting(PLAIN, classes=("0", "1"))))
    stored = (json.dumps(to_json(TREE)),)
    for name, read, refusal, seeds in (
        ("export_text", read_export_text, ValueError, exported),
        ("JSON", lambda text: tree_from_json(parse_json(text)), ValueError, stored),
        ("pasted tree", read_tree, Refused, exported + stored),
    ):
        source = texts(rng, seeds, TREE_PIECES, 50_000)
        faults += fuzz(name, partial(check_tree_reader, read, refusal), source, arguments.texts)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
