"""Workbooks, opened in a process of their own.

A few hundred bytes can describe a sheet of billions of cells, which the parser would try to
allocate, aborting its process if it cannot. So it runs where dying harms nothing.
"""

import io
import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from sheets.limits import WORKBOOK_SECONDS
from sheets.refusal import BadFile

ZIP_SIGNATURE = b"PK\x03\x04"
REFUSED = 3
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ONE_AT_A_TIME = threading.Lock()
_CHILD = "import sys; sys.path.insert(0, sys.argv[1]); from sheets.workbook_child import main; main()"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, _OLE_SIGNATURE))


def read_workbook(data: bytes) -> tuple[Iterator[list[str]], str]:
    """The rows of one sheet, from row 1, and a note that names it if there was a choice."""
    # -P keeps modules in the current folder from standing in for ours.
    command = [sys.executable, "-P", "-c", _CHILD, str(Path(__file__).parents[1])]
    try:
        with _ONE_AT_A_TIME:
            child = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise BadFile(f"The workbook took over {WORKBOOK_SECONDS} seconds to open. Save it as CSV.") from None
    if child.returncode == REFUSED:
        raise BadFile(json.loads(child.stdout.splitlines()[-1]))
    if child.returncode:
        raise BadFile(
            "The workbook is damaged, or too large to open. Look for a stray cell far from the table, "
            "or save the sheet as CSV."
        )
    lines = map(json.loads, io.BytesIO(child.stdout))
    note = next(lines)
    return chain.from_iterable(lines), note
