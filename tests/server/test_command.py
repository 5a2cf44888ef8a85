"""The installed command, run from a folder that holds someone else's modules."""

import json
import re
import socket
import stat

import pytest

from tests.support.server import Browser, Server, leafwalk


@pytest.fixture
def elsewhere(tmp_path):
    for name in ("app", "models", "server", "cli", "views", "trees"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('not Leafwalk')")
    return tmp_path


def test_a_dealt_solution_grades_as_right(elsewhere):
    dealt = json.loads(leafwalk("deal", "region", "--seed", 7, cwd=elsewhere).stdout)
    graded = leafwalk("grade", input=json.dumps(dealt | {"answers": dealt["solution"]}), cwd=elsewhere)
    assert json.loads(graded.stdout)["credit"] == 1


def test_it_serves_and_keeps_answers_over_a_restart(elsewhere, data):
    dealt = json.loads(leafwalk("deal", "walk", "--seed", 3, "--level", 2).stdout)
    with Server(data, cwd=elsewhere) as server:
        student = Browser(server.port)
        result = student.submit("/practice/walk?level=2&seed=3", dealt["solution"]).getheader("Location")
        assets = re.findall(r'"(/static/[^"]+)"', student.send(result).text)
        assert assets and all(student.send(asset).status == 200 for asset in assets)
        first_link = re.search(r"/setup\?\S+", server.log.read_text())[0]
        server.kill()
        server.start()
        student.connection.close()
        assert student.send(result).status == 200
        assert Browser(server.port).send(result).status == 404
        assert first_link not in server.log.read_text()
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}


def test_a_port_in_use_is_named(data):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        refused = leafwalk("serve", "--data", data, "--port", taken.getsockname()[1])
    assert refused.returncode == 1
    assert "Try another --port" in refused.stderr
