"""Separated text: CSV and its kin."""

import csv
import io
import re
from collections.abc import Iterator

from sheets.limits import MAX_CELLS, TOO_MANY_CELLS
from sheets.refusal import BadFile

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_DETECTED = ",;\t"
_SAMPLE_LINES = 40
_SAMPLE_CHARACTERS = 8_000
_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n]|$)', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<=[;\t])-?[\d.]+,\d+(?=[;\t]|$)|^-?[\d.]+,\d+(?=[;\t])", re.MULTILINE)
_VALUE = re.compile(r'[^,;\t"\n]+')
_OPENING_FENCE = re.compile(r"```\w*(?=[\r\n])")
_OTHER_FORMATS = re.compile(r'%PDF|\{\\rtf|\s*(<(!doctype|html|table|\?xml)|\[?\s*\{\s*")', re.IGNORECASE)
_NOT_A_TABLE = "This file is not a table that Leafwalk can read. Save it as XLSX, or as CSV in UTF-8."


def decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))["encoding"]
    if encoding is None:
        raise BadFile(_NOT_A_TABLE)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(f"Line {line} holds bytes that are not text. Save the file as CSV in UTF-8.") from None


def split_text(text: str, separator: str | None) -> tuple[Iterator[list[str]], str]:
    """The records, empty ones included, and the separator that was used."""
    text = text.removeprefix("\ufeff")
    if _OTHER_FORMATS.match(text[:200]):
        raise BadFile(_NOT_A_TABLE)
    if fence := _OPENING_FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _detect_separator(text)
    # One endless row would be built whole before its width could be checked.
    if text.count(separator) > 2 * MAX_CELLS:
        raise BadFile(TOO_MANY_CELLS)
    # The strict reader would refuse spaces after a closing quotation mark.
    text = re.sub(rf'" +(?=[\r\n]|$)|"(?<!"") +(?={re.escape(separator)})', '"', text)
    return _records(text, separator), separator


def _detect_separator(text: str) -> str:
    sample = _outline(text)
    present = [separator for separator in _DETECTED if separator in sample] or [","]
    if len(present) == 1:
        return present[0]

    from clevercsv import Detector

    dialect = Detector().detect(sample, delimiters=present)
    if dialect is None:
        raise BadFile(
            "It is not clear whether commas, semicolons or tabs separate the cells. Choose a separator."
        )
    return str(dialect.delimiter or ",")


def _outline(text: str) -> str:
    """The first lines, with each value as one letter.

    Decimal commas in every row would pass for a separator, and the detector takes seconds over a long cell.
    """
    lines = [line for line in text[:_SAMPLE_CHARACTERS].splitlines() if line.strip()]
    sample = _DECIMAL_COMMA.sub("0", "\n".join(lines[:_SAMPLE_LINES]))
    return _VALUE.sub("a", sample.replace(" ", ""))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    row = 1
    try:
        for record in reader:
            yield record
            row += 1
    except csv.Error:
        raise BadFile(
            f"Row {row} has a quotation mark that does not close at the end of its cell, "
            f"or a cell of more than {csv.field_size_limit():,} characters."
        ) from None
