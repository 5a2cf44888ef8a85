import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from classroom.dealing import deal_item
from classroom.release import is_released
from exercises.registry import kinds
from models.answers import Dealt, Submission
from models.log import LogEntry
from models.work import Attempt
from tests.support.building import words
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker, count

ACTS = ["publish", "unpublish", "release", "hold-back", "archive", "restore", "delete", "reroll", "duplicate"]


@pytest.mark.storage
def test_the_list_groups_sets_and_counts_who_started(site, cast, build):
    teacher, address = site.client(cast.teacher), f"/classes/{cast.course.id}/sets"
    assert "Make the first set" in teacher.get(address).text
    build(title="<b>Later</b>", opens_at=START + timedelta(hours=1))
    build(title="Sketch", published_at=None)
    build(title="Gone", due_at=START - timedelta(days=1))
    build(title="Shelved", archived_at=START)
    running = build(title="Running").stored
    dropped = site.member(cast.course, "Test Leaver")
    for member in (cast.student, dropped):
        Worker(site, member, running).open()
    site.change(dropped, dropped_at=START)
    order = (
        "Open Running.*1 of 2 started Upcoming <b>Later</b>.*Drafts Sketch.*Closed Gone.*Archived.*Shelved"
    )
    assert re.search(order, words(teacher.get(address)))


def test_an_assistant_views_but_cannot_change(site, cast, build):
    builder, assistant = build(), site.client(cast.assistant)
    course = f"/classes/{cast.course.id}"
    for address in (f"{course}/sets", builder.home, f"{builder.home}/preview"):
        page = assistant.get(address)
        assert page.status_code == 200
        assert not re.search(f'/({"|".join(ACTS)}|edit|new)"', page.text)
        assert site.client(cast.student).get(address).status_code == 403
        assert site.client(cast.outsider).get(address).status_code == 404
    changes = [f"{course}/sets/new", f"{course}/copy", *(f"{builder.home}/{act}" for act in [*ACTS, "edit"])]
    assert {assistant.post(address).status_code for address in changes} == {403}
    theirs = f"/classes/{cast.outsider.course_id}/sets/{builder.set_id}"
    assert {site.client(cast.outsider).post(f"{theirs}/{act}").status_code for act in ACTS} == {404}


def test_publishing_and_unpublishing(site, cast, build):
    builder = build(published_at=None)
    worker = Worker(site, cast.student, builder.stored)
    for act, status in (("publish", 200), ("unpublish", 404), ("publish", 200)):
        builder.press(act)
        assert worker.get().status_code == status
    worker.open()
    seed = builder.stored.seed
    assert "cannot be a draft again" in words(builder.press("unpublish"))
    assert "their variants stay" in words(builder.press("reroll"))
    assert (builder.stored.published_at, builder.stored.seed) == (START, seed)


def test_an_empty_or_overdue_draft_is_not_published(build):
    for values, reason in (({"kinds": ()}, "at least one question"), ({"due_at": START}, "has passed")):
        builder = build(published_at=None, **values)
        assert reason in words(builder.press("publish"))
        assert builder.stored.published_at is None


def test_the_preview_is_the_shared_variant_grades_it_and_stores_nothing(site, cast, build):
    builder = build(same_for_all=True)
    preview = f"{builder.home}/preview"
    before = deal_item(site.db, builder.stored, builder.stored.items[0], "any").exercise
    builder.press("reroll")
    exercise = deal_item(site.db, builder.stored, builder.stored.items[0], cast.student).exercise
    assert exercise != before
    assert exercise.solution()[-1].text in words(builder.client.get(preview))
    assert "All correct" in builder.client.post(preview, data=dict(exercise.key())).text
    assert builder.client.post(preview, data={"mean": "3 +* 4"}).status_code == 422
    assert builder.client.get(f"{preview}?question=3").status_code == 404
    assert [count(site, table) for table in (Attempt, Dealt, Submission)] == [0, 0, 0]


def test_release_waits_for_an_extension_unless_the_teacher_says_so(site, cast, build):
    builder = build("quiz")
    site.add(Attempt(set_id=builder.set_id, member_id=cast.student.id, extended_to=START + timedelta(days=4)))
    site.clock.advance(days=2)
    assert "time is up, on Fri 5 Mar 2027" in words(builder.client.get(builder.home))
    asked = builder.press("release")
    assert "Test Student: until Fri 5 Mar 2027" in words(asked)
    assert "Test Classmate" not in words(asked)
    assert not is_released(site.db, builder.stored, site.clock())
    builder.confirm(asked)
    assert is_released(site.db, builder.stored, site.clock())
    builder.press("hold-back")
    assert not is_released(site.db, builder.stored, START + timedelta(days=30))
    acts = site.db.scalars(select(LogEntry.act).order_by(LogEntry.id)).all()
    assert acts == ["Released the set, with 1 still to finish", "Held back the release"]


@pytest.mark.storage
def test_work_is_deleted_only_after_archiving_and_asking(site, cast, build):
    builder = build()
    worker = Worker(site, cast.student, builder.stored)
    worker.open().check(WRONG_MEAN)
    assert "Archive it first" in words(builder.press("delete"))
    builder.confirm(builder.press("archive"))
    site.clock.advance(minutes=1)
    assert "Closed" in words(worker.get())
    builder.confirm(builder.press("restore"))
    assert builder.stored.archived_at is None
    builder.confirm(builder.press("archive"))
    asked = builder.press("delete")
    assert "1 student. Their answers and scores in it are deleted too" in words(asked)
    builder.confirm(asked)
    assert (builder.stored, count(site, Submission)) == (None, 0)
    assert "Deleted the set, with the work of 1 of the class" in site.db.scalars(select(LogEntry.act)).all()


@pytest.mark.parametrize(
    ("values", "offered"),
    [
        ({"published_at": None}, "publish duplicate archive delete"),
        ({}, "release hold-back duplicate unpublish archive delete"),
        ({"mode": "practice", "archived_at": START}, "restore duplicate unpublish delete"),
    ],
)
def test_the_overview_offers_the_acts_that_apply(build, values, offered):
    builder = build(**values)
    page = builder.client.get(builder.home).text
    assert re.findall(f'action="{builder.home}/([a-z-]+)"', page) == offered.split()


def test_every_kind_has_a_preview_with_its_key(build):
    builder = build("practice", kinds=(*kinds(), None))
    for number in range(1, len(kinds()) + 2):
        assert 'id="key"' in builder.client.get(f"{builder.home}/preview?question={number}").text
