"""The nginx block of docs/deploy.md, in a real nginx."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from tests.support.server import Browser, Server, free_port
from tests.support.site import Form

GUIDE = Path(__file__).parents[2] / "docs" / "deploy.md"
PAGE = "/practice/leaf-mean?level=1&seed=1"
TEMP_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def behind_nginx(data, tmp_path):
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Needs nginx: apt-get install nginx-light")
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test"
    )
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    with Server(data) as server:
        port = free_port()
        block = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
        block = block.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}").replace("/etc/ssl/leafwalk", ".")
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
        temps = "".join(f"{name}_temp_path {name};" for name in TEMP_PATHS)
        settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {temps} {block} }}"
        (tmp_path / "nginx.conf").write_text(settings)
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                for _ in range(500):
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.02)
                student = Browser(port)
                trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
                student.connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=60)
                yield student, f"https://127.0.0.1:{port}"
            finally:
                proxy.terminate()


def test_a_student_answers_over_https(behind_nginx):
    student, origin = behind_nginx
    page = student.send(PAGE)
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(page.getheader("Set-Cookie").split("; "))
    assert page.getheader("Strict-Transport-Security")
    form = Form(page.text, "answer")
    answer = form.hidden | {"mean": "4"}
    assert student.send(PAGE, answer, {"Referer": "https://elsewhere.example/"}).status == 400
    answered = student.send(PAGE, answer, {"Referer": f"{origin}/"})
    assert student.send(answered.getheader("Location")).status == 200
