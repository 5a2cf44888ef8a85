"""A student's cycle (open, answer, read the result) in units of one request to an empty Flask route."""

import asyncio
import os
import secrets
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

from flask import Flask

from bench.harness import CORE_KINDS, cpu_ms, scratch_site
from bench.student import Student, form_in
from classroom.dealing import deal_item
from exercises.exercise import deal
from tests.support.server import Server, free_port

STUDENTS, QUESTIONS, LEVEL = 8, 10, 2
SETS = 5
"""The first is a warm-up."""

empty = Flask(__name__)
empty.get("/")(lambda: "ok")


async def spent_ms(group, students, jobs, do):
    """`jobs` has a list for each student."""

    async def work(student, own):
        for job in own:
            await do(student, *job)

    before = cpu_ms(group)
    await asyncio.gather(*map(work, students, jobs, strict=True))
    return (cpu_ms(group) - before) / sum(map(len, jobs))


@asynccontextmanager
async def yardstick():
    """Gives a function that times one unit now."""
    port = free_port()
    command = [Path(sys.executable).with_name("gunicorn"), "-w2", f"-b127.0.0.1:{port}", "bench.cycle:empty"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as gunicorn:
        try:
            students = [Student(port) for _ in range(STUDENTS)]
            jobs = [[("empty", "/")] * 125] * STUDENTS
            unit_ms = partial(spent_ms, gunicorn.pid, students, jobs, Student.send)
            for _ in range(100):
                with suppress(OSError):
                    await unit_ms()
                    break
                await asyncio.sleep(0.1)
            yield unit_ms
        finally:
            os.killpg(gunicorn.pid, signal.SIGKILL)


async def cost(server, unit_ms, students, jobs):
    """A cycle's and a unit's CPU milliseconds. They take turns, because a shared host's speed drifts."""
    rounds = []
    for start in range(0, SETS * QUESTIONS, QUESTIONS):
        part = [own[start : start + QUESTIONS] for own in jobs]
        rounds.append((await spent_ms(server.process.pid, students, part, cycle), await unit_ms()))
    for student in students:
        student.close()
    return map(fmean, zip(*rounds[1:], strict=True))


async def cycle(student, address, texts):
    action, hidden = form_in(await student.send("open", address), "answer")
    await student.send("read", await student.send("answer", action or address, hidden | texts, expect=303))


def answer_to(exercise, right):
    wrong = list(exercise.wrong_answers().values())
    return dict(exercise.key()) | ({} if right else dict(secrets.choice(wrong)))


def practice_jobs(site, members, kind, right):
    seeds = [[secrets.randbelow(10**9) for _ in range(SETS * QUESTIONS)] for _ in members]
    address = f"/practice/{kind}?level={LEVEL}&seed={{}}"
    return [
        [(address.format(seed), answer_to(deal(kind, LEVEL, seed), right)) for seed in own] for own in seeds
    ]


def homework_jobs(site, members, kind, right):
    course = members[0].course
    sets = [site.exercise_set(course, "homework", [kind] * QUESTIONS, LEVEL) for _ in range(SETS)]
    return [
        [
            (
                f"/classes/{course.id}/work/{homework.id}/questions/{item.position}",
                answer_to(deal_item(site.db, homework, item, member).exercise, right),
            )
            for homework in sets
            for item in homework.items
        ]
        for member in members
    ]


async def main():
    print(f"Signed in, level {LEVEL}, gzip on. Units a cycle:")
    print(f"{'':16}practice right  practice wrong  homework right  homework wrong")
    async with yardstick() as unit_ms:
        with scratch_site() as (site, data), Server(data) as server:
            course = site.course()
            members = [site.member(course, f"Invented {number}") for number in range(STUDENTS)]
            for kind in sys.argv[1:] or CORE_KINDS:
                row = f"{kind:14}"
                for jobs_of, right in product((practice_jobs, homework_jobs), (True, False)):
                    students = [Student(server.port, site.cookie(member)[0]) for member in members]
                    spent, unit = await cost(server, unit_ms, students, jobs_of(site, members, kind, right))
                    row += f"{spent / unit:16.1f}"
                print(f"{row}    1 unit = {unit:.2f} ms", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
