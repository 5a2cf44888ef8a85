import os
import shutil
import threading
import uuid

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def new_postgres():
    """Makes an empty database on the server at `LEAFWALK_TEST_POSTGRES`, and gives its URL or `None`."""
    from sqlalchemy import create_engine, make_url

    def make():
        if not (address := os.environ.get("LEAFWALK_TEST_POSTGRES")):
            return None
        name = f"test_{uuid.uuid4().hex}"
        with create_engine(address, isolation_level="AUTOCOMMIT").connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name}")
        return make_url(address).set(database=name).render_as_string(hide_password=False)

    return make


@pytest.fixture(scope="session", autouse=True)
def no_real_database():
    os.environ.pop("LEAFWALK_DATABASE_URL", None)
    os.environ.pop("LEAFWALK_DATA", None)


@pytest.fixture
def data(tmp_path, monkeypatch, new_postgres):
    """A data folder that is not there yet, for a command or a server of the test's own."""
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", new_postgres() or "")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def app(tmp_path_factory, new_postgres):
    from app import create_app
    from cli.data import opened
    from tests.support.site import Clock

    data = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEAFWALK_DATABASE_URL", new_postgres() or "")
        with opened(data):
            made = create_app(data, Clock())
    made.config["TEST_DATA"] = data
    made.testing = True
    return made


@pytest.fixture
def site(app):
    """The application on an empty database, with its clock at `START`."""
    from models.database import writing
    from models.schema import all_tables
    from tests.support.site import START, Site

    app.extensions["clock"].now = START
    running = Site(app, app.extensions["clock"])
    with writing(running.db):
        for table in reversed(all_tables().sorted_tables):
            if table.name != "secrets":
                running.db.execute(table.delete())
    yield running
    running.db.close()


@pytest.fixture
def cast(site):
    from tests.support.site import Cast

    return Cast.of(site)


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def base_url(app):
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def browse(site, chromium, base_url):
    """`browse(who, width=360, java_script_enabled=False)` is a page in a browser of its own.

    A script error or a breach of the content security policy fails the test.
    """
    contexts, faults = [], []

    def open_browser(who=None, width=1280, **options):
        context = chromium.new_context(base_url=base_url, viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        if who:
            name = site.app.config["SESSION_COOKIE_NAME"]
            context.add_cookies([{"name": name, "value": site.cookie(who)[0], "url": base_url}])
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return context.new_page()

    yield open_browser
    for context in contexts:
        context.close()
    assert not faults
