from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from classroom import links, staff
from cli.main import leafwalk
from models.courses import Member
from models.people import Link, User
from tests.support.accounts import give_password, is_signed_in, link_in, new_account, rows, sign_in

NEW_PASSWORD = {"password": "nine green woodpeckers"}


def page_of(cast, member):
    return f"/classes/{cast.course.id}/people/{member.id}"


def invitation(site, cast, role, by=None):
    return link_in(
        site.client(by or cast.teacher).post(f"/classes/{cast.course.id}/staff", data={"role": role})
    )


def also_in(site, course_id, member, role="student", **values):
    return site.add(
        Member(course_id=course_id, user_id=member.user_id, role=role, name=member.name, **values)
    )


@pytest.fixture(params=list(links.LIFETIME))
def any_link(request, site):
    """A link of each purpose, and its lifetime."""
    lifetime = links.LIFETIME[request.param]
    if request.param == "setup":
        return f"/setup?token={staff.setup_token(site.db, site.clock())}", lifetime
    cast = request.getfixturevalue("cast")
    if request.param == "invitation":
        return invitation(site, cast, "assistant"), lifetime
    entry = site.add(Member(course_id=cast.course.id, role="student", name="Test Entry", on_roster=True))
    page = page_of(cast, entry if request.param == "personal" else cast.student)
    return link_in(site.client(cast.teacher).post(f"{page}/{request.param}-link")), lifetime


def test_a_link_is_stored_hashed_survives_being_opened_and_works_once(site, any_link):
    link, _ = any_link
    [stored] = rows(site, Link)
    assert link.partition("=")[2] not in str(vars(stored))
    assert [site.client().get(link).status_code for _ in range(2)] == [200, 200]
    assert site.client().post(link, data=new_account()).status_code == 303
    assert site.client().post(link, data=new_account(login="second")).status_code == 410
    assert not rows(site, Link)


def test_a_link_expires_and_serves_one_purpose(site, any_link):
    link, lifetime = any_link
    tried = {f"/{purpose}?{link.partition('?')[2]}" for purpose in links.LIFETIME}
    assert {address for address in tried if site.client().get(address).status_code != 410} == {link}
    site.clock.now += lifetime
    assert site.client().post(link, data=new_account()).status_code == 410


@pytest.mark.storage
def test_of_many_who_race_for_a_link_one_wins(site, any_link):
    link, _ = any_link
    before = len(rows(site, User))
    with ThreadPoolExecutor(4) as racers:
        results = racers.map(lambda n: site.client().post(link, data=new_account(login=f"r{n}")), range(4))
        assert sorted(result.status_code for result in results) == [303, 410, 410, 410]
    assert len(rows(site, User)) <= before + 1


def test_a_failure_on_a_link_logs_no_token(site, any_link, monkeypatch, caplog):
    link, _ = any_link
    monkeypatch.setitem(site.app.config, "PROPAGATE_EXCEPTIONS", False)
    monkeypatch.setattr(links, "token_hash", lambda _: 1 / 0)
    assert site.client().get(link).status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert link.partition("=")[2] not in caplog.text


def test_each_start_has_a_fresh_set_up_link_until_there_is_a_teacher(site):
    old, new = (f"/setup?token={staff.setup_token(site.db, site.clock())}" for _ in range(2))
    client = site.client()
    assert client.get(old).status_code == client.get("/setup").status_code == 410
    assert client.post(new, data=new_account() | {"password": "short"}).status_code == 422
    client.post(new, data=new_account())
    assert "Explore a demo class" in client.get("/classes").text
    assert staff.setup_token(site.db, site.clock()) is None


@pytest.mark.parametrize(("role", "makes_classes"), [("teacher", 200), ("assistant", 403)])
def test_an_invitation_seats_its_holder(site, cast, role, makes_classes):
    client = site.client()
    client.post(invitation(site, cast, role), data=new_account())
    assert [member.role for member in rows(site, Member, Member.name == "Invented Newcomer")] == [role]
    assert client.get("/classes/new").status_code == makes_classes


def test_an_invitation_to_the_site_opens_no_class(site, cast):
    client = site.client(cast.student)
    assert client.post("/invitations").status_code == 403
    client.post(link_in(site.client(cast.outsider).post("/invitations")))
    assert client.get("/classes/new").status_code == 200
    assert client.get(f"/classes/{cast.outsider.course_id}").status_code == 404
    assert client.get(f"/classes/{cast.course.id}/people").status_code == 403


def test_a_teacher_who_tries_their_own_invitation_is_not_demoted(site, cast):
    link = invitation(site, cast, "assistant")
    assert site.client(cast.teacher).post(link).status_code == 422
    assert site.client(cast.student).post(link).status_code == 303
    assert [member.role for member in rows(site, Member)[:3]] == ["teacher", "assistant", "assistant"]


def test_an_invitation_ends_when_cancelled_or_when_its_issuer_leaves(site, cast):
    second, teacher = site.member(cast.course, "Second Teacher", "teacher"), site.client(cast.teacher)
    mine, theirs = invitation(site, cast, "teacher"), invitation(site, cast, "teacher", second)
    cancel = f"/invitations/{rows(site, Link)[0].id}/cancel"
    for prefix in ("", f"/classes/{cast.outsider.course_id}"):
        site.client(cast.outsider).post(prefix + cancel)
    assert site.client().get(mine).status_code == 200
    teacher.post(f"/classes/{cast.course.id}{cancel}")
    teacher.post(f"/classes/{cast.course.id}/staff/{second.id}/remove")
    assert site.client().get(mine).status_code == site.client(second).post(theirs).status_code == 410
    assert site.client(second).get(f"/classes/{cast.course.id}").status_code == 404


def test_a_reset_link_sets_the_password_and_ends_every_sign_in(site, cast):
    login, before, client = give_password(site, cast.student), site.client(cast.student), site.client()
    old, new = (
        link_in(site.client(cast.assistant).post(f"{page_of(cast, cast.student)}/reset-link")) for _ in "12"
    )
    assert client.get(old).status_code == 410
    assert is_signed_in(before)
    client.post(new, data=NEW_PASSWORD)
    assert is_signed_in(client)
    assert not is_signed_in(before)
    assert sign_in(site.client(), login, **NEW_PASSWORD).status_code == 303


OUT_OF_REACH = {
    "teaches": lambda site, cast: site.change(site.db.get(User, cast.student.user_id), role="teacher"),
    "assists": lambda site, cast: also_in(site, cast.outsider.course_id, cast.student, "assistant"),
    "studies elsewhere": lambda site, cast: also_in(site, cast.outsider.course_id, cast.student),
    "has work elsewhere": lambda site, cast: also_in(
        site, cast.outsider.course_id, cast.student, dropped_at=site.clock()
    ),
    "promoted here": lambda site, cast: site.change(cast.student, role="assistant"),
    "dropped": lambda site, cast: site.change(cast.student, dropped_at=site.clock()),
    "issuer left": lambda site, cast: site.change(cast.teacher, dropped_at=site.clock()),
}


@pytest.mark.parametrize("change", OUT_OF_REACH)
def test_a_reset_link_is_checked_when_issued_and_when_used(site, cast, change):
    teacher, issue = site.client(cast.teacher), f"{page_of(cast, cast.student)}/reset-link"
    link = link_in(teacher.post(issue))
    OUT_OF_REACH[change](site, cast)
    assert teacher.post(issue).status_code in (404, 409)
    assert site.client().post(link, data=NEW_PASSWORD).status_code == 410


def test_a_student_in_two_of_one_teachers_classes_can_be_reset_by_that_teacher_alone(site, cast):
    other = site.course("Second Class")
    also_in(site, other.id, cast.teacher, "teacher")
    also_in(site, other.id, cast.student)
    issue = f"{page_of(cast, cast.student)}/reset-link"
    assert [site.client(who).post(issue).status_code for who in (cast.teacher, cast.assistant)] == [200, 409]


def test_an_unlock_link_lets_any_student_past_a_lockout_but_signs_nobody_in(site, cast):
    also_in(site, cast.outsider.course_id, cast.student)
    login, client = give_password(site, cast.student), site.client()
    assert [sign_in(client, login, "wrong").status_code for _ in range(11)][-1] == 429
    client.post(link_in(site.client(cast.assistant).post(f"{page_of(cast, cast.student)}/unlock-link")))
    assert not is_signed_in(client)
    assert sign_in(client, login).status_code == 303


def test_the_command_line_resets_anyone(site, cast, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", site.db.get_bind().url.render_as_string(hide_password=False))
    run = lambda login: CliRunner().invoke(leafwalk, ["reset-password", login, "--data", str(tmp_path)])  # noqa: E731
    assert "Nobody signs in as 'nobody'" in run("nobody").output
    link = run("Test.Teacher@example.edu").output.strip().removeprefix("http://127.0.0.1:8000")
    site.clock.now = rows(site, Link)[0].expires_at - links.LIFETIME["reset"]
    site.client().post(link, data=NEW_PASSWORD)
    assert sign_in(site.client(), "test.teacher@example.edu", **NEW_PASSWORD).status_code == 303
