"""Exam day: 2,000 students sit a ten-question quiz, and then 300 sign in at once from one address.

python -m bench.quiz [STUDENTS] [--at-once]

With --at-once they start as soon as the quiz is published, before its variants have been dealt ahead.
"""

import argparse
import asyncio
import gc
import random
import sys
import time
from collections import defaultdict
from contextlib import closing
from itertools import chain

from sqlalchemy import func, select

from bench.harness import CORE_KINDS, cpu_ms, memory_mib, percentile, scratch_site
from bench.student import Student, form_in
from classroom.dealing import deal_item
from classroom.passwords import hashed
from models.answers import Grading
from models.database import writing
from models.people import User
from models.work import Attempt, Reserve
from server import allow_many_connections
from tests.support.server import Server

STUDENTS, SIGN_INS = 2000, 300
WINDOW, PACE, SAVES = 20, 10, 12
MOST_P99_MS = 500
PASSWORD = "invented plums on a ladder"


async def sit(student, home, keys, arrival):
    """Twelve saves, ten seconds apart. Nine of them go on to the next question."""

    async def until(seconds):
        await asyncio.sleep(arrival + seconds - time.monotonic())

    with closing(student):
        await until(0)
        action, hidden = form_in(await student.send("front page", home), "start")
        address = await student.send("start", action, hidden, expect=303)
        number, drafts = 1, random.sample(range(SAVES - 1), SAVES - len(keys))
        for save in range(SAVES):
            if address:
                action, hidden = form_in(await student.send("question", address), "answer")
            await until((save + 1) * PACE)
            if save in drafts:
                name = next(iter(keys[number - 1]))
                revision = f"{save:016x}"
                await student.send(
                    "save", f"{action}/draft", hidden | {name: f"{save}", "_revision": revision}
                )
                hidden["_seen"], address = revision, None
            else:
                go = {"_go": str(number + 1) if number < len(keys) else "hand-in"}
                address = await student.send("save", action, hidden | keys[number - 1] | go, expect=303)
                number += 1
        action, hidden = form_in(await student.send("check over", address), "hand-in")
        await student.send("receipt", await student.send("hand in", action or address, hidden, expect=303))


async def sign_in(student, login, arrival):
    with closing(student):
        await asyncio.sleep(arrival - time.monotonic())
        _, hidden = form_in(await student.send("sign-in page", "/sign-in"))
        await student.send("sign in", "/sign-in", hidden | {"login": login, "password": PASSWORD}, expect=303)


async def watched(server, waits, visits):
    """Runs the visits and prints what they cost. Returns whether all went well."""
    gc.freeze()
    group, start, memory = server.process.pid, time.monotonic(), []
    before, everyone = cpu_ms(group), asyncio.gather(*visits, return_exceptions=True)
    while not everyone.done():
        memory.append(await asyncio.to_thread(memory_mib, group))
        await asyncio.wait([everyone], timeout=2)
    errors, seconds = [error for error in everyone.result() if error], time.monotonic() - start
    for name, times in [*waits.items(), ("all", [*chain(*waits.values())])]:
        median, p99 = (1000 * percentile(times, share) for share in (0.5, 0.99))
        print(f"{name:14}{len(times):7} requests, median {median:5.0f} ms, p99 {p99:5.0f} ms")
    spent = cpu_ms(group) - before
    cost = f"{spent / 1000 / seconds:.2f} cores, {spent / len(visits):.0f} CPU ms a student"
    print(f"{len(errors)} errors in {seconds:.0f} s; {cost}; at most {max(memory):.0f} MiB", *errors[:3])
    return not errors and p99 < MOST_P99_MS


def arrival():
    return time.monotonic() + 3 + random.uniform(0, WINDOW)


async def until_counted(site, query, wanted):
    """Waits for the server's chores, for up to three minutes. Returns the seconds."""
    start = time.monotonic()
    while site.db.scalar(query) < wanted and time.monotonic() < start + 180:
        await asyncio.sleep(1)
    return time.monotonic() - start


async def main(count, at_once):
    allow_many_connections()
    with scratch_site() as (site, data):
        password_hash = hashed(site.db, PASSWORD)
        with writing(site.db):
            course = site.course()
            members = [site.member(course, f"Invented {number}") for number in range(count)]
            quiz = site.exercise_set(course, "quiz", CORE_KINDS * 2, 2, minutes=30)
            site.db.execute(User.__table__.update().values(password_hash=password_hash))
            cookies = [site.cookie(member)[0] for member in members]
        keys = [
            [dict(deal_item(site.db, quiz, item, who).exercise.key()) for item in quiz.items]
            for who in members
        ]
        with Server(data) as server:
            if not at_once:
                seconds = await until_counted(site, select(func.count(Reserve.member_id)), count)
                print(f"dealt ahead in {seconds:.0f} s")
            waits, home = defaultdict(list), f"/classes/{course.id}/work/{quiz.id}"
            students = [Student(server.port, cookie, waits) for cookie in cookies]
            visits = [sit(student, home, own, arrival()) for student, own in zip(students, keys, strict=True)]
            sat = await watched(server, waits, visits)
            seconds = await until_counted(site, select(func.count(Attempt.points)), count)
            right = site.db.scalar(select(func.count()).where(Grading.credit == 1))
            print(f"{right} of {count * 10} answers marked right {seconds:.0f} s later")
            waits, logins = defaultdict(list), site.db.scalars(select(User.login).limit(SIGN_INS))
            visits = [sign_in(Student(server.port, None, waits), login, arrival()) for login in logins]
            return await watched(server, waits, visits) and sat and right == count * 10


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("count", nargs="?", type=int, default=STUDENTS)
    parser.add_argument("--at-once", action="store_true")
    sys.exit(not asyncio.run(main(**vars(parser.parse_args()))))
