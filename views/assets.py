"""Static files, under an address that changes with their content, so that browsers keep them for good."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort

blueprint = Blueprint("assets", __name__)
FOLDER = Path(__file__).parent.parent / "static"


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    return {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def _edition() -> str:
    # One hash for all files keeps relative imports between them working.
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return f"/static/{_edition()}/{name}"


@blueprint.get("/static/<edition>/<path:name>")
def send(edition: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    caching = "public, max-age=31536000, immutable" if edition == _edition() else "no-cache"
    return Response(
        _files()[name], mimetype=mimetypes.guess_type(name)[0], headers={"Cache-Control": caching}
    )
