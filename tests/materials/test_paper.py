import re

import pytest
from sqlalchemy import select

from classroom import paper as papers
from classroom import paper_dealing
from classroom.dealing import deal_item
from classroom.matching import match
from classroom.paper_codes import ALPHABET, read_code, write_code
from classroom.paper_wording import advice
from exercises.contract import LEVELS
from exercises.exercise import deal
from exercises.registry import kinds
from models.courses import Member
from models.database import writing
from models.learning import Skill
from models.paper import Paper, Printing
from tests.support.working import at_once, count, staff_page

pytestmark = pytest.mark.storage


@pytest.fixture
def exam(site, cast):
    return site.exercise_set(cast.course, "quiz", ("walk", "leaf-mean"), same_for_all=True)


def made(site, teacher, exam, **form):
    reply = teacher.client.post(staff_page(exam, "paper"), data=form)
    assert reply.status_code == 303, reply.text
    return reply.location, all_papers(site)


def all_papers(site):
    return site.db.scalars(select(Paper).order_by(Paper.id).execution_options(populate_existing=True)).all()


def test_versions_differ_from_each_other_and_from_the_online_variant(site, cast, teacher, exam):
    _, versions = made(site, teacher, exam, count=5)
    online = [deal_item(site.db, exam, item, cast.student).exercise.to_json() for item in exam.items]
    dealt = [question["params"] for paper in versions for question in paper.questions]
    assert len(set(map(str, dealt + online))) == 12
    assert len({paper.code for paper in versions}) == 5


def test_a_variant_already_seen_is_dealt_again(site, cast, teacher, exam, monkeypatch):
    online = deal_item(site.db, exam, exam.items[0], cast.student).exercise
    fresh = [deal("walk", 1, seed) for seed in range(4)]
    coming = iter([online, fresh[0], fresh[1], fresh[0], fresh[2], fresh[3]])
    monkeypatch.setattr(paper_dealing, "deal", lambda *_: next(coming))
    _, versions = made(site, teacher, exam, count=2)
    assert [q["params"] for paper in versions for q in paper.questions] == [each.to_json() for each in fresh]


def test_the_paper_has_room_to_answer_and_the_key_is_apart(site, teacher, exam):
    printing, (paper,) = made(site, teacher, exam, count=1)
    sheet, short, worked = (
        teacher.client.get(f"{printing}/{part}/1").text for part in ("papers", "answers", "solutions")
    )
    assert all(write_code(paper.code) in page for page in (sheet, short, worked))
    assert 'class="rule"' in sheet and "facts answers" not in sheet and 'class="steps"' not in sheet
    assert "facts answers" in short and 'class="steps"' in worked
    assert teacher.client.get(f"{printing}/papers/2").status_code == 404


def test_one_per_student_is_named_and_fitted_to_them(site, cast, teacher):
    exam = site.exercise_set(cast.course, "homework", (None, None))
    site.add(
        Skill(user_id=cast.student.user_id, kind="region", points=0, answered=3, practised_at=site.clock())
    )
    printing, (first, second) = made(site, teacher, exam, named=1)
    assert (first.member_id, second.member_id) == (cast.classmate.id, cast.student.id)
    assert second.questions[0]["kind"] == "region" != second.questions[1]["kind"]
    assert "Test Student" in teacher.client.get(f"{printing}/papers/1").text


def test_a_code_gives_the_same_key_after_the_data_and_the_set_are_gone(site, cast, teacher):
    material = teacher.add()
    exam = teacher.set_on(material)
    _, (paper,) = made(site, teacher, exam, count=1)

    def key():
        page = teacher.client.get(f"/classes/{cast.course.id}/paper?code= {write_code(paper.code).lower()}")
        return re.search("<article.*</article>", page.text, re.S)[0]

    before = key()
    with writing(site.db):
        site.db.delete(exam)
        site.db.flush()
        site.db.delete(material)
    assert key() == before and "each bird’s Species" in before
    assert "Printings of deleted sets" in teacher.client.get(f"/classes/{cast.course.id}/paper").text


@pytest.mark.parametrize("typed", ["015-28V", " o l s z b u ", "Version: DI5–28v", "０１５２８Ｖ"])
def test_look_alikes_read_as_the_code(typed):
    assert read_code(typed) == "01528V"


def test_no_character_of_a_code_reads_as_another():
    assert read_code(ALPHABET) == ALPHABET


def test_only_that_classs_staff_see_papers_and_keys(site, cast, teacher, exam):
    printing, (paper,) = made(site, teacher, exam, count=1)
    own, other = f"/classes/{cast.course.id}/", f"/classes/{cast.outsider.course_id}/"
    pages = [staff_page(exam, "paper"), printing, f"{printing}/papers/1", f"{own}paper?code={paper.code}"]
    for who, status in ((cast.assistant, 200), (cast.student, 403), (cast.outsider, 404), (None, 303)):
        assert {site.client(who).get(page).status_code for page in pages} == {status}
    assert {site.client(cast.outsider).get(page.replace(own, other)).status_code for page in pages} == {404}
    assert site.client(cast.assistant).post(f"{printing}/delete").status_code == 403
    teacher.client.post(f"{printing}/delete")
    assert count(site, Paper) == 0


@pytest.mark.parametrize("typed", ["0", "2001", "-1", "many", ""])
def test_the_number_of_versions_is_limited(site, teacher, exam, typed):
    reply = teacher.client.post(staff_page(exam, "paper"), data={"count": typed})
    assert reply.status_code == 422 and "Choose from 1 to 2,000 versions." in reply.text
    assert count(site, Printing) == 0


def test_a_large_printing_is_finished_by_the_chore_in_any_number_of_processes(
    site, teacher, exam, monkeypatch
):
    monkeypatch.setattr(papers, "SECONDS_AT_ONCE", -1)
    monkeypatch.setattr(papers, "MOST_IN_A_BUNDLE", 4)
    printing, versions = made(site, teacher, exam, count=6)
    first = versions[0].questions
    assert "1 of 6 are ready" in teacher.client.get(printing).text
    assert teacher.client.get(f"{printing}/papers/1").location == printing

    def chore():
        with site.app.extensions["sessions"]() as session:
            paper_dealing.deal_papers(session, versions[0].printing_id, 60)

    at_once(chore, chore, chore)
    assert site.db.scalar(select(Printing.waiting)) == 0
    assert all_papers(site)[0].questions == first
    assert teacher.client.get(f"{printing}/papers/2").text.count("<article") == 2


@pytest.mark.parametrize("kind", kinds())
def test_no_paper_speaks_of_a_screen(kind):
    for level in LEVELS:
        prompt = deal(kind, level, 0).prompt
        words = [*prompt.question, *(f"{field.label} {advice(field)}" for field in prompt.fields)]
        assert not re.search(r"\b(tap|click|drag|type|press)\b", " ".join(words), re.I)


def test_a_named_paper_follows_a_roster_entry_to_its_student(site, cast, teacher, exam):
    entry = site.add(Member(course_id=cast.course.id, role="student", name="Test Entry", on_roster=True))
    made(site, teacher, exam, named=1)
    match(site.db, cast.student, entry)
    assert all_papers(site)[0].member_id == cast.student.id
