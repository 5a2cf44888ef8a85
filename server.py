"""The production server."""

import ctypes
import gc
import os
import pkgutil
import platform
import socket
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from io import BytesIO
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

# Granian's allocator reads this as it loads. A cache and an arena for each thread cost tens of MiB.
os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,tcache:false,dirty_decay_ms:1000")

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import WorkerProcess
from granian.utils.proxies import wrap_wsgi_with_proxy_headers
from werkzeug.exceptions import RequestTimeout
from werkzeug.wsgi import get_content_length

# A request's body is read on the application's thread, so slow uploads need threads to spare.
THREADS = 128
WAITING_REQUESTS = 4096
OPEN_FILES = 10_000
STALL_SECONDS = 20.0
READ_AHEAD_BYTES = 256 * 1024
# A form may be waiting for a password's hash or for the disk, so its turn is the shorter.
PAGE_TURN_SECONDS, FORM_TURN_SECONDS = 0.05, 0.01
M_ARENA_MAX = -8
TRIM_SECONDS = 10
ON_GLIBC = platform.libc_ver()[0] == "glibc"


@dataclass(frozen=True)
class Target:
    """Import names such as `app:create_app`: the application's factory, and what each worker calls on it."""

    factory: str
    arguments: tuple[object, ...]
    on_start: str


def check_port(host: str, port: int) -> None:
    """Raises `OSError` if the port is taken. Granian would share it with another server without a word."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.create_server((host, port), family=family).close()


def allow_many_connections() -> None:
    """Each student keeps a connection open, and a process usually starts with room for 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def serve(target: Target, host: str, port: int, workers: int, proxies: str) -> None:
    allow_many_connections()
    if ON_GLIBC:
        # Threads run one at a time, so more arenas would only hold more free memory.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    if sys.platform == "linux":
        # Forked workers share one loaded application, which halves the memory. Granian has no option for it.
        WorkerProcess._spawn_method = "fork"
        _application(target)
    server = Granian(
        target.factory,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=WAITING_REQUESTS,
        backlog=WAITING_REQUESTS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    # Granian's own loader would look in the working folder first, and find someone else's app.py.
    server.serve(target_loader=partial(_start_worker, target, proxies), wrap_loader=False)


@cache
def _application(target: Target) -> Any:
    application = pkgutil.resolve_name(target.factory)(*target.arguments)
    gc.freeze()
    return application


def _start_worker(target: Target, proxies: str) -> Any:
    application = _application(target)
    pkgutil.resolve_name(target.on_start)(application)
    if ON_GLIBC:
        threading.Thread(target=_give_back_free_memory, name="trim", daemon=True).start()
    return wrap_wsgi_with_proxy_headers(TimedUploads(InTurn(application)), proxies)


def _give_back_free_memory() -> None:
    """Such as the 19 MiB of a password's hash. Giving that back after each one costs a quarter more."""
    glibc = ctypes.CDLL(None)
    while True:
        time.sleep(TRIM_SECONDS)
        glibc.malloc_trim(0)


class InTurn:
    """Starts a request when the one before it has ended, or has had its turn.

    A thread hands over the interpreter at every query. With many running, the one that holds the
    database's write lock waits for each of the others several times, and so does every other writer.
    """

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.queue = threading.Lock()
        # A thread that has run the application keeps about 100 KB. These are only as many as have overlapped.
        self.runners = ThreadPoolExecutor(THREADS)
        self.running: list[Future[Iterable[bytes]]] = []
        self.seconds = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self.queue:
            wait(self.running, self.seconds)
            response = self.runners.submit(self.application, environ, start_response)
            self.running = [response]
            self.seconds = FORM_TURN_SECONDS if environ["REQUEST_METHOD"] == "POST" else PAGE_TURN_SECONDS
        return response.result()


class TimedUploads:
    """Gives up on a request body that stalls, for which Granian would wait for ever."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.readers = ThreadPoolExecutor(2 * THREADS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Without this promise Werkzeug checks the length, so half an answer is never taken for a whole one.
        del environ["wsgi.input_terminated"]
        environ["wsgi.input"] = body = _TimedBody(environ["wsgi.input"], self.readers)
        body.read_ahead(min(get_content_length(environ) or 0, READ_AHEAD_BYTES))

        def respond(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if body.stalled:
                headers = [header for header in headers if header[0] != "Content-Length"]
            return start_response(status, headers, *error)

        response = self.application(environ, respond)
        return _hang_up_after(response) if body.stalled else response


@dataclass
class _TimedBody:
    body: InputStream
    readers: ThreadPoolExecutor
    stalled: bool = False
    arrived: BytesIO = field(default_factory=BytesIO)

    def read_ahead(self, size: int) -> None:
        """So that a form on a slow connection spends no turn on waiting."""
        if size:
            with suppress(RequestTimeout):
                self.arrived = BytesIO(self.read(size))

    def read(self, size: int) -> bytes:
        if part := self.arrived.read(size):
            return part
        try:
            if not self.stalled:
                return self.readers.submit(self.body.read, size).result(STALL_SECONDS)
        except TimeoutError:
            self.stalled = True
        raise RequestTimeout("The connection stalled, so nothing was saved. Please send it again.")


def _hang_up_after(response: Iterable[bytes]) -> Iterator[bytes]:
    # Only a response that breaks off makes Granian close the connection, which frees the waiting reader.
    yield from response
    raise ConnectionAbortedError("dropped a stalled upload")
