"""What the request in hand comes with: a database session, the time, and who is asking."""

from datetime import datetime
from ipaddress import IPv6Address, IPv6Network

from flask import current_app, g, request, session
from sqlalchemy.orm import Session

from classroom import sign_ins
from classroom.sign_ins import Viewer
from models.people import User


def db() -> Session:
    if "db" not in g:
        g.db = current_app.extensions["sessions"]()
    opened: Session = g.db
    return opened


def close_db(_error: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def now() -> datetime:
    """One time for the whole request, taken when first asked for: after its body has arrived."""
    if "now" not in g:
        g.now = current_app.extensions["clock"]()
    moment: datetime = g.now
    return moment


def address() -> str:
    """Where the request came from, for rate limits. One IPv6 user has a whole /64 to choose from."""
    remote = request.remote_addr or ""
    try:
        six = IPv6Address(remote)
    except ValueError:
        return remote
    return str(six.ipv4_mapped or IPv6Network((six.packed, 64), strict=False))


def viewer() -> Viewer | None:
    if "viewer" not in g:
        token = session.get("sign_in")
        g.viewer = sign_ins.find_viewer(db(), token, now()) if token else None
    found: Viewer | None = g.viewer
    return found


def new_visitor() -> Viewer:
    visitor, token = sign_ins.new_visitor(db(), now())
    _remember(token)
    return visitor


def sign_in(user: User) -> None:
    """Ends whatever sign-in this browser had, and begins the user's.

    The CSRF token stays, so that a form left open in another tab can still be sent.
    """
    _remember(sign_ins.switch_user(db(), session.get("sign_in"), user, now()))


def sign_out() -> None:
    if token := session.get("sign_in"):
        sign_ins.end_sign_in(db(), token)
    session.clear()
    g.pop("viewer", None)


def _remember(token: str) -> None:
    session["sign_in"] = token
    session.permanent = True
    g.pop("viewer", None)
