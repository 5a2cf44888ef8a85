"""What every response gets: security headers and compression."""

import gzip

from flask import Blueprint, Response, request

blueprint = Blueprint("responses", __name__)

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
COMPRESSIBLE = {"text/html", "text/css", "text/javascript", "application/json", "image/svg+xml"}
WORTH_COMPRESSING = 500


@blueprint.after_app_request
def finish(response: Response) -> Response:
    response.headers.extend(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype in COMPRESSIBLE and (response.content_length or 0) > WORTH_COMPRESSING:
        response.headers.add("Vary", "Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.data = gzip.compress(response.data, compresslevel=4)
            response.content_encoding = "gzip"
    return response
