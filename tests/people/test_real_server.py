import re

import pytest

from tests.support.accounts import new_account
from tests.support.server import Browser, Server


@pytest.fixture(autouse=True)
def own_database(monkeypatch):
    monkeypatch.delenv("LEAFWALK_DATABASE_URL", raising=False)


def post(server, path, form):
    browser = Browser(server.port)
    token = re.search(r'name="csrf_token"[^>]* value="([^"]+)"', browser.send(path).text)[1]
    return browser.send(path, form | {"csrf_token": token}).status


def test_servers_on_one_database_share_the_set_up_link_and_the_count_of_guesses(tmp_path):
    data = tmp_path / "data"
    with Server(data, "--workers", "1") as first, Server(data, "--workers", "1") as second:
        old, new = (re.search(r"/setup\?token=\S+", each.log.read_text())[0] for each in (first, second))
        assert Browser(first.port).send(old).status == 410
        assert post(first, new, new_account(login="teacher")) == 303
        guess = {"login": "teacher", "password": "wrong"}
        assert [post(each, "/sign-in", guess) for each in (first, second) * 6] == [422] * 10 + [429] * 2
        assert new not in first.log.read_text()
