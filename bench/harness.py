"""A real server on a scratch database, and what it costs. Linux only."""

import os
import tempfile
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from app import create_app
from cli.data import opened
from tests.support.site import Site

CORE_KINDS = ("walk", "leaf-count", "leaf-majority", "leaf-mean", "region")


@contextmanager
def scratch_site():
    """An empty installation on the real clock, and its data folder."""
    os.environ.pop("LEAFWALK_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        with opened(data):
            site = Site(create_app(data), lambda: datetime.now(UTC))
        yield site, data


def processes_of(group):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[2]) == group:
                yield stat.parent, fields


def cpu_ms(group):
    ticks = sum(int(fields[11]) + int(fields[12]) for _, fields in processes_of(group))
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


def memory_mib(group):
    """The proportional set size of all the group's processes."""
    lines = [
        line
        for folder, _ in processes_of(group)
        for line in (folder / "smaps_rollup").read_text().split("\n")
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
