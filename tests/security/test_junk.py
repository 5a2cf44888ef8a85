"""Every form and link that the pages offer, with junk in one value at a time.

Each value gets markup and one piece of junk. LEAFWALK_TEST_JUNK=N gives it N pieces, and 25 is all of them.
"""

import os
import random
import re
import unicodedata
from collections import defaultdict, deque
from dataclasses import replace

import pytest
from sqlalchemy import event, update

from classroom import materials_support
from exercises.registry import kinds
from models.courses import Course, Member
from models.database import writing
from models.learning import Report
from models.materials import Material
from models.people import User
from models.sets import ExerciseSet
from tests.stories.test_who_may_do_what import TABLE, World
from tests.support.crawling import Call, Offers, Watched
from tests.support.furnishing import Snapshot
from views.materials import pages as material_pages

MARKUP = "'\"><marquee>"
JUNK = (
    *(
        "",
        " ",
        "-1",
        "0",
        "2147483648",
        "9" * 19,
        "9" * 5000,
        "1e999",
        "1e-320",
        "nan",
        "-inf",
        "1/0",
        "²",
        "٣",
    ),
    *(
        "0001-01-01T00:00",
        "9999-12-31T23:59",
        "../../x",
        "a\r\nSet-Cookie: x=y",
        "\0",
        "\x1b\x7f\ufffe\u202e😀",
    ),
    *("%_\\", "{0}{x}%(x)s", "x " * 20_000, "[" * 5000, "a" + "\u0301" * 3000 + "\u0316" * 3000),
)
FILE = "\n".join(
    [f"Name,Email,{MARKUP},Section", *(f"{MARKUP},s{n}@example.edu,{n},{MARKUP}{n % 2}" for n in range(40))]
).encode()
LONGEST_TO_NORMALISE = 5000
SLOW_AND_READS_NOTHING = "/classes/demo"


class Sweep:
    def __init__(self, site, cast):
        self.world, self.faults, self.sent, self.wrote = World(site, cast), [], 0, False
        with writing(site.db):
            names = (User.name, Member.name, Member.section, Course.name, ExerciseSet.title, Material.name)
            for column in (*names, Report.message):
                site.db.execute(update(column.class_).values({column: MARKUP}))
        self.snapshot, self.asked = Snapshot(site), []

    def notice_writes(self, _connection, _cursor, statement, *_):
        self.wrote |= statement.startswith(("INSERT", "UPDATE", "DELETE"))

    def send(self, call, about=""):
        """Gives the last call and its page, after any redirect from a form. The database is put back."""
        self.sent, self.wrote, name = self.sent + 1, False, f"{call.method} {call.path} {about}"
        try:
            Watched.asked.clear()
            reply = self._checked(call)
            self.asked = sorted(Watched.asked, reverse=True)
            if call.method == "POST" and reply.location:
                call = Call.to(call.who, "GET", reply.location)
                reply = self._checked(call)
            page = reply.text if reply.mimetype == "text/html" else ""
            assert "<marquee" not in page, "text became markup"
        except Exception as error:
            self.faults.append(f"{name}: {error!r:.200}")
            page = ""
        if self.wrote:
            self.snapshot.restore()
        return call, page

    def _checked(self, call):
        reply = call.send(self.world.app, *self.world.cookies[call.who])
        assert reply.status_code < 500, reply.status
        assert re.match(r"/(?![/\\])", reply.location or "/"), "a redirect leaves the site"
        assert "<marquee" not in str(reply.headers), "markup in a header"
        return reply

    def calls(self):
        """Each shape of call once, with the names that its view read for the first time."""
        starts = deque(Call.to(_sender(row), row.method, row.url(self.world.ids)) for row in TABLE)
        offered, seen, asked = deque(), set(), defaultdict(set)
        while offered or starts:
            call = (offered or starts).popleft()
            if call.shape in seen or call.path == SLOW_AND_READS_NOTHING:
                continue
            seen.add(call.shape)
            offered.extend(Offers(*self.send(call), "7", FILE).calls)
            names = {re.sub(r"\d+", "", name): name for name in self.asked}
            before = asked[call.shape[:2]]
            yield call, [names[name] for name in sorted(names.keys() - before - {"csrf_token"})]
            before.update(names)


def _sender(row):
    if "student" in row.allowed and not row.address.startswith(("/sign-in", "/register", "/join")):
        return "student"
    return "teacher" if "teacher" in row.allowed and "visitor" not in row.allowed else "visitor"


def spoiled(call, names, some_junk):
    in_query = dict(call.query)
    for name in names:
        part = "query" if call.method == "GET" or name in in_query else "form"
        for junk in some_junk():
            yield call.changed(part, name, junk), f"{name}={junk!a:.30}"
    for field, _, _ in call.files:
        for junk in some_junk():
            yield replace(call, files=((field, junk, FILE),)), f"file name {junk!a:.30}"
            content = FILE.replace(MARKUP.encode(), junk.encode())
            yield replace(call, files=((field, "invented.csv", content),)), f"cells {junk!a:.30}"


@pytest.fixture
def sweep(site, cast, monkeypatch):
    def normalise(form, text, real=unicodedata.normalize):
        assert len(text) <= LONGEST_TO_NORMALISE, "this can take quadratic time: use sheets.normalising"
        return real(form, text)

    for module in (materials_support, material_pages):  # Trying every kind on a data set is slow.
        monkeypatch.setattr(module, "kinds", lambda: {"walk": kinds()["walk"]})
    monkeypatch.setattr(site.app.request_class, "parameter_storage_class", Watched)
    monkeypatch.setattr(unicodedata, "normalize", normalise)
    made = Sweep(site, cast)
    listener = (site.db.get_bind(), "before_cursor_execute", made.notice_writes)
    event.listen(*listener)
    yield made
    event.remove(*listener)


@pytest.mark.storage
def test_junk_gets_a_refusal_and_text_stays_text(sweep):
    rng, pieces = random.Random(0), int(os.environ.get("LEAFWALK_TEST_JUNK", "1"))
    for call, names in sweep.calls():
        for each, about in spoiled(call, names, lambda: (MARKUP, *rng.sample(JUNK, pieces))):
            sweep.send(each, about)
    assert sweep.sent > 2 * len(TABLE)
    assert not sweep.faults, "\n".join(sweep.faults)
