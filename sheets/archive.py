"""A ZIP file of JSON Lines and other files, written as it is sent."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZipFile

ZIP_TYPE = "application/zip"


class _Outbox:
    """Cannot seek, which makes `ZipFile` put each file's size after its content."""

    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: bytes) -> int:
        if data:
            self.waiting.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> list[bytes]:
        taken, self.waiting = self.waiting, []
        return taken


def zip_chunks(files: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    outbox = _Outbox()
    with ZipFile(cast(IO[bytes], outbox), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in files:
            with archive.open(name, "w", force_zip64=True) as file:
                for chunk in chunks:
                    file.write(chunk)
                    yield from outbox.take()
    yield from outbox.take()


def json_lines(records: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    """Times are written in ISO 8601, and bytes in base64."""
    encode = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode
    return (f"{encode(record)}\n".encode(errors="replace") for record in records)


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()
