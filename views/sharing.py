"""Addresses that people take to another device."""

from urllib.parse import urlencode, urlsplit

import segno
from flask import Blueprint, abort, request
from markupsafe import Markup

blueprint = Blueprint("sharing", __name__)


@blueprint.app_template_global()
def full_address(path: str, **query: str) -> str:
    """A secret goes in the query, which logs leave out."""
    if not request.host:  # Werkzeug blanks a Host header that is not a host name.
        abort(
            400, "A link needs this site's name. Open Leafwalk by a name of letters, digits, dots and dashes."
        )
    return f"{request.host_url}{path}?{urlencode(query)}".rstrip("?")


@blueprint.app_template_global()
def is_only_local() -> bool:
    """Whether the address in use means "this computer" to whoever opens it."""
    host = urlsplit(request.host_url).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.") or host.endswith(".localhost")


@blueprint.app_template_global()
def qr_code(text: str, label: str) -> Markup:
    """Black on white in any theme, since many scanners read nothing else."""
    # Choosing the best of the eight masks would take most of the time on a sheet of personal links.
    code = segno.make_qr(text, error="L", mask=2)
    drawing = code.svg_inline(omitsize=True, svgclass=None, lineclass=None, light="#fff")
    return Markup('<div class="qr" role="img" aria-label="{}">{}</div>').format(label, Markup(drawing))
