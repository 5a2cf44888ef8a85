"""Names of cookies."""

from flask import request


def cookie_name(plain: str) -> str:
    """Browsers let no other host of the school's domain, and no page without HTTPS, set such a cookie."""
    return f"__Host-{plain}" if request.is_secure else plain
