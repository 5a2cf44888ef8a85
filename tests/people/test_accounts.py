import pytest

from classroom import practice
from classroom.sign_ins import new_visitor
from classroom.submitting import Assessment
from exercises.exercise import deal
from models.answers import Dealt, Slip, Submission
from models.courses import Member
from models.learning import Skill
from models.people import User
from models.schema import all_tables
from tests.support.accounts import give_password, is_signed_in, new_account, rows, sign_in


def practise(site, user_id, kind, seed, credit):
    exercise = deal(kind, 1, seed)
    marks = {"any": {"credit": credit, "tag": "" if credit else "invented-slip", "message": ""}}
    answered = practice.Practice(exercise, 1, seed)
    practice.submit(site.db, user_id, answered, {"any": "1"}, Assessment(credit, marks), site.clock())


@pytest.fixture
def visitor(site):
    """The browser of a visitor who has answered three exercises."""
    someone, _ = new_visitor(site.db, site.clock())
    for kind, seed, credit in [("leaf-mean", 1, 0), ("leaf-mean", 2, 1), ("walk", 1, 1)]:
        practise(site, someone.id, kind, seed, credit)
    return site.client(site.db.get(User, someone.id))


@pytest.mark.storage
@pytest.mark.parametrize("way", ["/register", "/join?code=TREE42AB"])
def test_a_visitor_who_makes_an_account_keeps_their_progress(site, cast, visitor, way):
    assert visitor.post(way, data=new_account()).status_code == 303
    [user] = rows(site, User, User.login == "newcomer@example.edu")
    assert [row.user_id for table in (Dealt, Skill, Slip) for row in rows(site, table)] == [user.id] * 6
    assert not rows(site, User, User.role == "visitor")


@pytest.mark.storage
def test_a_visitor_who_signs_in_adds_their_progress_to_the_account(site, cast, visitor):
    practise(site, cast.student.user_id, "leaf-mean", 1, 0)
    sign_in(visitor, give_password(site, cast.student))
    assert [row.user_id for row in rows(site, Dealt)] == [cast.student.user_id] * 4
    assert len(rows(site, Submission)) == 4
    skills = {skill.kind: (skill.answered, skill.points) for skill in rows(site, Skill)}
    assert skills == {"leaf-mean": (3, 2), "walk": (1, 2)}


def test_signing_in_as_someone_else_moves_nothing(site, cast):
    practise(site, cast.classmate.user_id, "walk", 1, 1)
    sign_in(site.client(cast.classmate), give_password(site, cast.student))
    assert [row.user_id for row in rows(site, Dealt)] == [cast.classmate.user_id]


def test_every_table_that_belongs_to_a_user_is_handed_over_or_closed_to_visitors():
    owned = {
        table.name
        for table in all_tables().sorted_tables
        for key in table.foreign_keys
        if key.column.table.name == "users" and key.parent.name == "user_id"
    }
    assert owned - {"members", "sign_ins", "links", "chances"} == {"exercises", "skills", "slips"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"login": "TEST.Student@example.edu"}, "already an account"),
        ({"login": "two words"}, "no spaces"),
        ({"name": " \u202e "}, "Give your name"),
        ({"name": "n" * 201}, "at most 200"),
        ({"password": "password1"}, "too easy"),
    ],
)
def test_a_bad_registration_names_the_cause_and_stores_nothing(site, cast, change, message):
    client, data = site.client(), new_account() | change
    page = client.post("/register", data=data)
    assert (page.status_code, len(rows(site, User))) == (422, 5)
    assert message in page.text
    assert f'value="{data["password"]}"' not in page.text
    assert not is_signed_in(client)


def test_a_new_name_reaches_the_staff_list_but_not_the_class_list(site, cast):
    for member in (cast.assistant, cast.student):
        site.client(member).post("/account", data={"name": "<b>Renamed</b>"})
    assert [member.id for member in rows(site, Member, Member.name == "<b>Renamed</b>")] == [
        cast.assistant.id
    ]
    assert "&lt;b&gt;Renamed" in site.client(cast.student).get("/account").text
