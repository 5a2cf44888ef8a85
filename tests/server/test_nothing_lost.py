"""Crashes, stalls, a full disk and a lost database, against the real server."""

import os
import random
import resource
import socket
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

import pytest
from sqlalchemy import create_engine, make_url, select

from cli.data import opened
from models.answers import Grading, Submission
from tests.support.server import Browser, Server, leafwalk
from tests.support.site import Form

PAGE = "/practice/leaf-mean?level=1&seed={}"
MOST_ANSWERS = 20_000


def stored_means(data):
    with opened(data) as session:
        return Counter(texts["mean"] for texts in session.scalars(select(Submission.texts).join(Grading)))


class Crowd:
    """Students who answer without pause, each time with a new number, and note what was acknowledged."""

    def __init__(self, port):
        self.port, self.numbers, self.acknowledged, self.stop = port, count(), [], threading.Event()

    def __enter__(self):
        self.pool = ThreadPoolExecutor(4)
        self.students = [self.pool.submit(self.answer) for _ in range(4)]
        return self

    def __exit__(self, *_):
        self.stop.set()
        for student in self.students:
            student.result()

    def answer(self):
        student = Browser(self.port)
        while not self.stop.is_set() and (number := next(self.numbers)) < MOST_ANSWERS:
            # As a student would, send the same answer again until the server says that it has it.
            while not self.stop.wait(0.01):
                with suppress(OSError, HTTPException):
                    if student.submit(PAGE.format(number), {"mean": str(number)}).status == 303:
                        self.acknowledged.append(str(number))
                        break

    def wait_for(self, more):
        wanted, give_up = len(self.acknowledged) + more, time.monotonic() + 60
        while len(self.acknowledged) < wanted:
            assert time.monotonic() < give_up
            time.sleep(0.002)


def test_every_acknowledged_answer_survives_twenty_kills_once(data):
    chance = random.Random(1)
    with Server(data) as server, Crowd(server.port) as crowd:
        crowd.wait_for(40)
        for _ in range(20):
            crowd.wait_for(chance.randint(3, 15))
            server.kill()
            server.start()
    stored = stored_means(data)
    assert {stored[mean] for mean in crowd.acknowledged} == {1}


@pytest.mark.storage
def test_a_backup_taken_while_answers_arrive_carries_on(data, tmp_path, monkeypatch, new_postgres):
    with Server(data) as server, Crowd(server.port) as crowd:
        student = Browser(server.port)
        result = student.submit(PAGE.format(1), {"mean": "-1"}).getheader("Location")
        crowd.wait_for(30)
        before = list(crowd.acknowledged)
        assert leafwalk("backup", tmp_path / "backup.db", "--data", data).returncode == 0
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", new_postgres() or "")
    assert leafwalk("restore", tmp_path / "backup.db", "--data", tmp_path / "new").returncode == 0
    assert set(before) <= stored_means(tmp_path / "new").keys()
    with Server(tmp_path / "new") as restored:
        same_student = Browser(restored.port, student.cookies["leafwalk"])
        assert same_student.send(result).status == 200
        assert same_student.submit(PAGE.format(2), {"mean": "-2"}).status == 303


def assert_honest_then_recovers(server, break_it, mend_it):
    student = Browser(server.port)
    assert student.submit(PAGE.format(1), {"mean": "1"}).status == 303
    form = Form(student.send(PAGE.format(2)).text, "answer")
    break_it()
    failed = student.send(PAGE.format(2), form.hidden | {"mean": "(12+30)/7"})
    assert failed.status == 503
    assert "not saved" in failed.text and '<dd class="typed">(12+30)/7</dd>' in failed.text
    mend_it()
    assert student.send(PAGE.format(2), Form(failed.text, "again").hidden).status == 303
    assert stored_means(server.data) == {"1": 1, "(12+30)/7": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk_is_admitted_and_outlived(data):
    def limit_files_to(size):
        workers = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
        for worker in workers:
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Server(data) as server:
        assert_honest_then_recovers(
            server, lambda: limit_files_to(4096), lambda: limit_files_to(resource.RLIM_INFINITY)
        )


@pytest.mark.storage
def test_a_lost_database_is_admitted_and_outlived(data, tmp_path):
    def allow_connections(allowed):
        url = make_url(os.environ["LEAFWALK_DATABASE_URL"])
        with create_engine(url.set(database="postgres"), isolation_level="AUTOCOMMIT").connect() as admin:
            admin.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS {allowed}")
            admin.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                (url.database,),
            )

    with Server(data) as server:
        if os.environ["LEAFWALK_DATABASE_URL"]:
            assert_honest_then_recovers(
                server, lambda: allow_connections(False), lambda: allow_connections(True)
            )
        else:
            away = tmp_path / "away"
            assert_honest_then_recovers(server, lambda: data.rename(away), lambda: away.rename(data))


def stalled_upload(port, path="/practice/walk", body="path=yes", cookie=""):
    """A connection that has sent all but the last two bytes of a form."""
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nCookie: leafwalk={cookie}\r\nContent-Length: {len(body) + 2}"
    client.sendall(f"{head}\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode())
    return client


def test_sixty_stalled_uploads_hold_up_nobody_and_are_timed_out(data):
    with Server(data, "--workers", "1") as server, ExitStack() as stack:
        stalled = [stack.enter_context(stalled_upload(server.port)) for _ in range(60)]
        assert Browser(server.port).submit(PAGE.format(1), {"mean": "1"}).status == 303
        for client in stalled:
            with pytest.raises(BlockingIOError):
                client.setblocking(False)
                client.recv(1)
        for client in stalled:
            client.settimeout(60)
        # Each read ends when the server hangs up, which can overtake the reply itself.
        replies = {client.makefile("rb").read()[:12] for client in stalled}
        assert replies - {b""} == {b"HTTP/1.1 408"}


def test_half_a_form_is_not_taken_for_an_answer(data):
    with Server(data) as server:
        student = Browser(server.port)
        form = Form(student.send(PAGE.format(1)).text, "answer")
        body = urlencode(form.hidden | {"mean": "12"})
        with stalled_upload(server.port, PAGE.format(1), body, student.cookies["leafwalk"]) as client:
            client.shutdown(socket.SHUT_WR)
            client.makefile("rb").read()
        assert student.submit(PAGE.format(2), {"mean": "5"}).status == 303
    assert stored_means(data) == {"5": 1}
