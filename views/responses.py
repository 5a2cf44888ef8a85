"""What every response gets: security headers, safe cookies and compression."""

import gzip
import hashlib
from functools import cache

from flask import Blueprint, Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from isal import igzip

from views.cookies import cookie_name

blueprint = Blueprint("responses", __name__)

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
COMPRESSIBLE = {"text/html", "text/css", "text/javascript", "application/json", "image/svg+xml"}
WORTH_COMPRESSING = 500


class Cookies(SecureCookieSessionInterface):
    """Marked secure under HTTPS, and still working on a classroom laptop without it."""

    digest_method = staticmethod(hashlib.sha256)  # type: ignore[assignment]

    def get_cookie_name(self, app: Flask) -> str:
        return cookie_name(super().get_cookie_name(app))

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


@blueprint.after_app_request
def finish(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000; includeSubDomains"
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype in COMPRESSIBLE and (response.content_length or 0) > WORTH_COMPRESSING:
        response.headers.add("Vary", "Accept-Encoding")
        # Another site could put guesses in the address, and read a page's secrets from its size (BREACH).
        from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if request.accept_encodings["gzip"] and not from_elsewhere:
            response.data = _compressed(response)
            response.content_encoding = "gzip"
    return response


def _compressed(response: Response) -> bytes:
    if request.blueprint == "assets" and response.status_code == 200:
        return _smallest(response.data)
    # ISA-L takes a fifth of zlib's time over a page, for 5% more bytes.
    return igzip.compress(response.data)


@cache
def _smallest(static_file: bytes) -> bytes:
    return gzip.compress(static_file, compresslevel=9)
