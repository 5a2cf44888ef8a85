"""The real `leafwalk` command in a process of its own, on 127.0.0.1."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from tests.support.site import Form

COMMAND = os.environ.get("LEAFWALK_TEST_COMMAND") or str(Path(sys.executable).with_name("leafwalk"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def leafwalk(*arguments, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options
    )


class Server:
    def __init__(self, data, *arguments, command=(COMMAND,), **options):
        self.data, self.port, self.options = Path(data), free_port(), options
        self.command = [*command, "serve", "--data", str(data), "--port", str(self.port), *arguments]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data.parent / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.options
            )
        for _ in range(3000):
            with suppress(OSError):
                if Browser(self.port).send("/healthz").status == 200:
                    return
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)
        self.kill()
        raise TimeoutError(self.log.read_text())

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        # The workers are not this process's children, so their end shows only in the port coming free.
        for _ in range(500):
            with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
                return
            time.sleep(0.01)


class Browser:
    """One connection and its cookies."""

    def __init__(self, port, cookie=None):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {"leafwalk": cookie} if cookie else {}

    def send(self, path, form=None, headers=()):
        sent = {"Cookie": "; ".join(map("=".join, self.cookies.items())), **dict(headers)}
        if form is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            self.connection.request("GET" if form is None else "POST", path, form and urlencode(form), sent)
            reply = self.connection.getresponse()
            reply.text = reply.read().decode()
        except Exception:
            self.connection.close()
            raise
        for cookie in reply.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.split(";")[0].partition("=")
            self.cookies[name] = value
        return reply

    def submit(self, path, texts, form_id="answer"):
        form = Form(self.send(path).text, form_id)
        return self.send(form.action or path, form.hidden | dict(texts))
