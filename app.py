"""Wires the web application together. `python app.py` is `leafwalk serve`."""

import sys
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from flask import Flask
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined

import views
from classroom import chores
from classroom.installation import signing_key
from classroom.sign_ins import LIFETIME
from exercises.registry import kinds
from graders import grammar
from models.database import connect, database_url, sessions
from models.schema import all_tables
from views import current
from views.converters import RowId
from views.framework import Application
from views.responses import Cookies

MAX_FORM_BYTES = 256 * 1024
STUDENTS_TEMPLATES = ("base.html", "parts/", "practice/", "work/")


def create_app(data: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> Flask:
    """The application for a data folder whose database is up to date."""
    app = Application(__name__, static_folder=None, root_path=str(Path(__file__).parent))
    all_tables()
    kinds()
    engine = connect(database_url(data))
    app.extensions.update(sessions=sessions(engine), clock=clock)
    with app.extensions["sessions"]() as session:
        app.secret_key = signing_key(session)
    # Workers are forked from this process, and must not share its connections.
    engine.dispose()
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        PERMANENT_SESSION_LIFETIME=max(LIFETIME.values()),
        SESSION_COOKIE_NAME="leafwalk",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # A form may stay open for as long as a quiz or an evening lasts.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.session_interface = Cookies()
    app.url_map.converters["int"] = RowId
    CSRFProtect(app)
    app.teardown_appcontext(current.close_db)
    app.context_processor(lambda: {"viewer": current.viewer()})
    for blueprint in views.blueprints():
        app.register_blueprint(blueprint)
    return app


def start_chores(app: Flask) -> None:
    threading.Thread(target=_warm_up, args=(app,), name="warm-up", daemon=True).start()
    arguments = (app.extensions["sessions"], app.extensions["clock"])
    threading.Thread(target=chores.run_forever, args=arguments, name="chores", daemon=True).start()


def _warm_up(app: Flask) -> None:
    """Otherwise a class that arrives together has every thread compile the same templates and grammar."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(STUDENTS_TEMPLATES)):
        app.jinja_env.get_template(name)
    grammar.parser()


if __name__ == "__main__":
    from cli.main import leafwalk

    leafwalk(["serve", *sys.argv[1:]], prog_name="leafwalk")
