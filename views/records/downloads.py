"""Files sent as they are made."""

from collections.abc import Callable, Iterable, Iterator

from flask import Response, current_app
from sqlalchemy.orm import Session

from sheets.student import folded
from views.current import now


def download(chunks: Iterable[bytes], content_type: str, name: str, extension: str) -> Response:
    """The file's name keeps only the plain letters and digits of `name`, and gains the date."""
    words = (folded(word).encode("ascii", "ignore").decode() for word in name.split())
    stem = "-".join(filter(None, words))[-80:].lstrip("-")
    disposition = f'attachment; filename="{stem}-{now():%Y-%m-%d}.{extension}"'
    return Response(chunks, content_type=content_type, headers={"Content-Disposition": disposition})


def streamed(make: Callable[[Session], Iterable[bytes]]) -> Iterator[bytes]:
    """The request's session is closed before the first byte is sent, so `make` gets its own.

    It must load its own rows too.
    """
    sessions = current_app.extensions["sessions"]

    def chunks() -> Iterator[bytes]:
        with sessions() as session:
            yield from make(session)

    return chunks()
