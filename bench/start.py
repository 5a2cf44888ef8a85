"""How soon the server is ready, what it then weighs, and how long each quick command takes."""

import statistics
import tempfile
import time
from pathlib import Path

from bench.harness import memory_mib
from exercises.registry import kinds
from tests.support.server import Browser, Server, leafwalk

COMMANDS = (["--help"], ["kinds"], ["deal", "walk"], ["deal", "walk", "--count", "1000"])


def seconds_of(arguments):
    start = time.perf_counter()
    leafwalk(*arguments, check=True)
    return time.perf_counter() - start


def main():
    for arguments in COMMANDS:
        median = statistics.median(seconds_of(arguments) for _ in range(5))
        print(f"leafwalk {' '.join(arguments):26}{median:5.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for occasion in ("first start", "restart"):
            start = time.perf_counter()
            with Server(Path(folder, "data")) as server:
                ready, idle = time.perf_counter() - start, memory_mib(server.process.pid)
                for kind in [*kinds()] * 6:
                    Browser(server.port).send(f"/practice/{kind}?level=3&seed=1")
                used = memory_mib(server.process.pid)
            print(
                f"{occasion}: ready in {ready:.2f} s with {idle:.0f} MiB, and {used:.0f} MiB after every kind"
            )


if __name__ == "__main__":
    main()
