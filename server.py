"""The production server."""

import pkgutil
from collections.abc import Callable
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

# A request's body is read on the application's thread, so slow uploads need threads to spare.
THREADS = 128


def serve(factory: str, arguments: tuple[object, ...], host: str, port: int, workers: int) -> None:
    """Serves what `factory`, an import name such as `app:create_app`, returns in each worker."""
    server = Granian(
        factory,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=4096,
        backlog=4096,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    # Granian's own loader would look in the working folder first, and find someone else's app.py.
    server.serve(target_loader=partial(_load, arguments))


def _load(arguments: tuple[object, ...], factory: str) -> Callable[..., Any]:
    application: Callable[..., Any] = pkgutil.resolve_name(factory)(*arguments)
    return application
