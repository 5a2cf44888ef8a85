"""Every page, on 2,000 students and a million answers. `python -m bench.large FOLDER` keeps the database.

Times are the CPU's, inside the application. A student's are set beside those of the same student, with the
same work, in a database that holds nobody else.
"""

import logging
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import func, select

from app import create_app
from bench.large_class import LARGE, fill
from exercises.exercise import deal
from models.answers import Submission
from models.database import FILE_NAME
from models.people import User
from tests.support.pages import first_student, pages_of
from tests.support.site import Site

COURSE = TEACHER = 1
PAGE_MS, DOWNLOAD_MS, SLOWER = 300, 2000, 1.2
TEACHER_RUNS, STUDENT_RUNS = 3, 41


def site_in(data, size):
    if not (data / FILE_NAME).exists():
        start = time.process_time()
        fill(data, size)
        print(f"Filled in {time.process_time() - start:.0f} CPU s")
    return Site(create_app(data), lambda: datetime.now(UTC))


def cpu_ms(request, *arguments):
    start = time.process_time()
    request(*arguments).get_data()
    return (time.process_time() - start) * 1000


def teachers_pages(site):
    """Says how many miss their target."""
    client, (pages, unfilled), missed = site.client(site.db.get(User, TEACHER)), pages_of(site, COURSE), 0
    print(f"\n{'A teacher’s pages':72}      ms")
    for name, address in pages.items():
        if not address.startswith("/classes"):
            continue
        with client.get(address) as reply:
            failed, most = reply.status_code >= 500, PAGE_MS if reply.mimetype == "text/html" else DOWNLOAD_MS
        if failed or reply.status_code == 200:
            took = statistics.median(cpu_ms(client.get, address) for _ in range(TEACHER_RUNS))
            fault = "  FAILED" if failed else f"  OVER {most}" if took > most else ""
            missed += bool(fault)
            print(f"{name:72}{took:8.0f}{fault}", flush=True)
    print("Not timed, as the class has no such thing:", *unfilled, sep="\n  ")
    return missed


def students_pages(alone, large):
    """Says how many miss their target. The two databases take turns, so that noise falls on both."""
    clients = [site.client(first_student(site, COURSE)) for site in (alone, large)]
    small, big = (pages_of(site, COURSE)[0] for site in (alone, large))
    jobs = {}
    for name in filter(big.__contains__, small):
        visits = list(zip([client.get for client in clients], (small[name], big[name]), strict=True))
        if all(get(address).status_code == 200 for get, address in visits):
            jobs[name] = [visits] * STUDENT_RUNS
    seeds = range(int(time.time()), int(time.time()) + STUDENT_RUNS)
    jobs["Opening and answering an exercise"] = [
        [
            (client.submit, f"/practice/walk?level=1&seed={seed}", deal("walk", 1, seed).key())
            for client in clients
        ]
        for seed in seeds
    ]
    print(f"\n{'A student’s pages':64}   alone   large   ratio")
    missed = 0
    for name, runs in jobs.items():
        times = [[cpu_ms(*visit) for visit in visits] for visits in runs]
        before, after = map(statistics.median, zip(*times, strict=True))
        over = after > before * SLOWER
        missed += over
        print(f"{name:64}{before:8.1f}{after:8.1f}{after / before:8.2f}{'  OVER' * over}", flush=True)
    return missed


def main():
    logging.disable(logging.INFO)  # Trying every page as everyone fills the security log with refusals.
    os.environ.pop("LEAFWALK_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch:
        large = site_in(Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "large"), LARGE)
        alone = site_in(Path(scratch, "alone"), replace(LARGE, students=1))
        print(f"{LARGE.students:,} students, {large.db.scalar(select(func.count(Submission.id))):,} answers")
        if missed := teachers_pages(large) + students_pages(alone, large):
            sys.exit(f"{missed} missed the target")


if __name__ == "__main__":
    main()
