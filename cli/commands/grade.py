"""`leafwalk grade`: answers in and marks out, as JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

MAX_LINE_BYTES = 1_000_000


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
def command(file: BinaryIO) -> None:
    """Grade answers from FILE or standard input, a JSON object to a line.

    \b
    {"kind": "leaf-mean", "params": {"targets": ["3", "5", "10"]}, "answers": {"mean": "6"}}

    Each line gets one result, in order; blank lines are skipped. A bad line gets an error, and the rest
    are still graded. A line is UTF-8, and up to 1 MB long.
    """
    for number, line in enumerate(_lines(file), start=1):
        try:
            if text := _decode(line):
                click.echo(json.dumps(_grade(text)))
        except ValueError as error:
            click.echo(json.dumps({"status": "error", "message": str(error), "line": number}))


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Lines, cut short just past the limit so that a huge one is never held whole."""
    while line := file.readline(MAX_LINE_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(MAX_LINE_BYTES)


def _decode(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        raise ValueError(f"the line is longer than {MAX_LINE_BYTES:,} bytes")
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError as error:
        raise ValueError("the line is not UTF-8 text; save the file as UTF-8") from error


def _grade(text: str) -> dict[str, Any]:
    from exercises.stored import parse_json

    match parse_json(text):
        case {"kind": str(kind), "params": dict(params), "answers": dict(answers)}:
            for name, answer in answers.items():
                if not isinstance(answer, str):
                    raise ValueError(f"the answer to {name[:40]!r} must be text in quotes, as it was typed")
        case _:
            raise ValueError('expected an object with "kind" (text), "params" and "answers" (objects)')
    try:
        return _result(kind, params, answers)
    except ValueError:
        raise
    except Exception as error:
        # Hand-written parameters can be odd in ways that no kind foresaw. That costs one line only.
        raise ValueError(f"these params do not make a {kind} exercise: {error!r:.200}") from error


def _result(kind: str, params: dict[str, Any], answers: dict[str, str]) -> dict[str, Any]:
    from exercises.exercise import load

    exercise = load(kind, params)
    reading = exercise.read(answers)
    if reading.problems:
        return {"status": "unreadable", "problems": dict(reading.problems)}
    grade = exercise.grade(reading)
    marks = {
        name: {"credit": float(mark.credit), "tag": mark.tag, "message": mark.message}
        for name, mark in grade.marks.items()
    }
    result = {"status": "scored", "credit": float(grade.credit), "marks": marks}
    if ignored := sorted(answers.keys() - marks.keys()):
        result["ignored"] = ignored
    return result
