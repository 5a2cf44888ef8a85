"""What the sweep of forms cannot reach: headers, long forms, and text inside a teacher's material."""

import json

import pytest

from exercises.registry import kinds
from tests.support.materials import Teacher, birds

HOSTS = ["", "[", "a b", "x:port", "x" * 5000, '"><marquee>', "evil.example/path", "é.example"]


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host[:20])
def test_a_broken_host_header_gets_a_refusal(site, cast, host):
    cookie, _ = site.cookie(cast.teacher)
    reply = site.app.test_client(use_cookies=False).get(
        f"/classes/{cast.course.id}/projector",
        headers={"Cookie": f"leafwalk={cookie}"},
        environ_overrides={"HTTP_HOST": host},
    )
    assert reply.status_code == 400


def test_nobody_elses_headers_reach_a_link(site, cast):
    teacher, forged = site.client(cast.teacher), {"X-Forwarded-Host": "evil.example"}
    site.client().get("/join?code=TREE42AB", environ_overrides={"HTTP_HOST": "evil.example"})
    page = teacher.get(f"/classes/{cast.course.id}/projector", headers=forged)
    assert "http://localhost/join" in page.text and "evil.example" not in page.text
    assert page.headers["Cache-Control"] == "no-store"


@pytest.mark.storage
@pytest.mark.parametrize("odd", ["\ud800", "\0"], ids=ascii)
@pytest.mark.parametrize("key", ["feature", "threshold", "yes", "value"])
def test_json_escapes_bring_in_no_character_that_cannot_be_stored(site, cast, key, odd):
    tree = {"feature": "x", "threshold": "1", "yes": {"value": "a"}, "no": {"value": "b"}}
    tree |= {"no": {"value": odd}} if key == "value" else {key: odd}
    assert Teacher(site, cast.teacher).paste(json.dumps(tree)).status_code == 422


def test_only_a_classs_member_may_send_a_very_long_form(site, cast):
    form, stranger = {"student": ["1"] * 501}, site.user("Test Stranger")
    statuses = [
        site.client(who).post("/sign-in", data=form).status_code for who in (None, stranger, cast.assistant)
    ]
    assert statuses == [413, 413, 422]


def test_markup_in_a_data_set_stays_text_in_every_kind(site, cast):
    teacher, markup = Teacher(site, cast.teacher), "'><marquee>"
    file = birds(first=markup).replace(b"tern", markup.encode()).replace(b"Species", f"{markup}s".encode())
    home = f"{teacher.home}/{teacher.add(file, noun=markup, unit0=markup).id}"
    pages = [home, f"{home}/grower?full=1", *(f"{home}/examples/{kind}?level=2" for kind in kinds())]
    texts = {page: teacher.client.get(page).text for page in pages}
    assert [page for page, text in texts.items() if "<marquee" in text] == []
    assert sum("&lt;marquee" in text for text in texts.values()) > 10
