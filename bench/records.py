"""Exports, a regrade and erasure, on the large database. `python -m bench.records FOLDER` uses a copy.

The regrade and the erasure run in a real server, while a student answers one exercise after another.
"""

import json
import os
import resource
import shutil
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from sqlalchemy import func, select, update

from bench.harness import cpu_ms, percentile
from bench.large import COURSE, TEACHER, site_in
from bench.large_class import LARGE
from classroom.gradebook import graded_sets
from exercises.exercise import deal
from models.answers import Dealt, Grading, Submission
from models.courses import Course
from models.database import writing
from models.people import User
from tests.support.server import Browser, Server

HOME = f"/classes/{COURSE}"
EXPORT_SECONDS, SECONDS_AN_ANSWER = 2, 30 / 20_000


def exports(site):
    """Says how many miss their target."""
    client, missed = site.client(site.db.get(User, TEACHER)), 0
    sets = [f"set={each.id}" for each in graded_sets(site.db, COURSE)]
    for name, send, path, most in [
        ("Gradebook, CSV", client.get, "exports/table", EXPORT_SECONDS),
        ("Gradebook, XLSX", client.get, "exports/table?format=xlsx", EXPORT_SECONDS),
        ("Gradebook for Canvas", client.get, f"exports/lms?lms=canvas&{'&'.join(sets)}", EXPORT_SECONDS),
        ("One set's answers, XLSX", client.get, f"exports/table?table=answers&format=xlsx&{sets[0]}", None),
        ("Every answer, CSV", client.get, "exports/table?table=answers", None),
        ("All of the class's data, ZIP", client.post, "data/download", None),
    ]:
        start = time.process_time()
        with send(f"{HOME}/{path}") as reply:
            size, took = sum(map(len, reply.iter_encoded())), time.process_time() - start
        over = reply.status_code != 200 or took > (most or took)
        missed += over
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        line = f"{name:32}{took:7.1f} CPU s{size / 2**20:8.1f} MB, peak memory {peak:.0f} MiB"
        print(line, "MISSED" * over, flush=True)
    return missed


def beside_a_student(name, server, student, is_over):
    """Times a job by the clock and by the CPU. The CPU time includes the student's own."""
    start, spent, waits = time.monotonic(), cpu_ms(server.process.pid), []
    for seed in count(time.time_ns() % 10**8):
        key, began = deal("leaf-mean", 1, seed).key(), time.monotonic()
        assert student.submit(f"/practice/leaf-mean?level=1&seed={seed}", key).status == 303
        waits.append((time.monotonic() - began) * 1000)
        time.sleep(0.2)
        if is_over():
            break
    took, spent = time.monotonic() - start, (cpu_ms(server.process.pid) - spent) / 1000
    wait = f"median {percentile(waits, 0.5):.0f}, at most {max(waits):.0f} ms"
    print(f"{name:32}{spent:7.1f} CPU s{took:8.1f} s; a student opens and answers in {wait}", flush=True)
    return took


def regrade(site, server, teacher, student, csrf):
    """The worst case: homework in which every answer's mark changes. Says whether it misses its target."""
    homework = next(each for each in graded_sets(site.db, COURSE) if each.mode == "homework")
    answers = select(Submission.id).join(Dealt).where(Dealt.item_id.in_([each.id for each in homework.items]))
    with writing(site.db):
        spoilt = update(Grading).where(Grading.submission_id.in_(answers)).values(credit=0.001)
        size = site.db.connection().execute(spoilt).rowcount
    page = teacher.send(f"{HOME}/regrades", {"set_id": homework.id} | csrf).headers["Location"]

    def reached(stage):
        return lambda: json.loads(teacher.send(f"{page}/progress").text)["stage"] == stage

    took = beside_a_student(f"Checking {size:,} answers", server, student, reached("preview"))
    teacher.send(page, {"reason": "Benchmark"} | csrf)
    took += beside_a_student("Changing all their marks", server, student, reached("done"))
    print(f"That is {took / size * 20_000:.1f} s for 20,000 answers")
    return took > size * SECONDS_AN_ANSWER


def erase(site, server, teacher, student, csrf):
    def is_gone():
        with site.app.extensions["sessions"]() as session:
            return not session.scalar(select(func.count(Course.id)))

    teacher.send(f"{HOME}/data", {"name": site.db.get(Course, COURSE).name} | csrf)
    beside_a_student("Erasing the class", server, student, is_gone)


def main():
    os.environ.pop("LEAFWALK_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "large")
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], data)
            os.sync()
        site = site_in(data, LARGE)
        missed = exports(site)
        cookie, token = site.cookie(site.db.get(User, TEACHER))
        with Server(data, "--workers", "2") as server:
            student = Browser(server.port, site.cookie(site.user("Invented Student"))[0])
            scene = (site, server, Browser(server.port, cookie), student, {"csrf_token": token})
            until = time.monotonic() + 10
            beside_a_student("Nothing running", server, student, lambda: time.monotonic() > until)
            missed += regrade(*scene)
            erase(*scene)
        if missed:
            sys.exit(f"{missed} missed the target")


if __name__ == "__main__":
    main()
