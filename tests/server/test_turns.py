import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import server

PAGE, FORM = {"REQUEST_METHOD": "GET"}, {"REQUEST_METHOD": "POST"}


def test_quick_requests_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(server, "PAGE_TURN_SECONDS", 60)
    running, company = [], []

    def application(environ, _respond):
        running.append(environ["number"])
        threading.Event().wait(0.001)
        company.append(len(running))
        return running.pop()

    in_turn = server.InTurn(application)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda number: in_turn(PAGE | {"number": number}, None), range(40))) == list(
            range(40)
        )
    assert set(company) == {1}


@pytest.mark.parametrize(("slow", "other_turn"), [(PAGE, "FORM_TURN_SECONDS"), (FORM, "PAGE_TURN_SECONDS")])
def test_a_slow_request_does_not_hold_up_the_next(monkeypatch, slow, other_turn):
    monkeypatch.setattr(server, other_turn, 60)
    both_started = threading.Barrier(2, timeout=30)
    in_turn = server.InTurn(lambda *_: both_started.wait())
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda _: in_turn(slow, None), range(2))) == {0, 1}


def test_a_queue_of_requests_runs_on_a_few_threads(monkeypatch):
    monkeypatch.setattr(server, "PAGE_TURN_SECONDS", 60)
    in_turn = server.InTurn(lambda *_: threading.Event().wait(0.002) or threading.get_ident())
    with ThreadPoolExecutor(64) as pool:
        assert len(set(pool.map(lambda _: in_turn(PAGE, None), range(128)))) < 16


def test_a_request_that_raises_ends_its_turn():
    in_turn = server.InTurn(lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        in_turn(PAGE, None)
    assert in_turn.running[0].done()
