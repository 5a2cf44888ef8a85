from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from markupsafe import escape
from sqlalchemy import func, select

from classroom.mastery import standings
from classroom.submitting import assess
from exercises.exercise import Exercise, deal
from exercises.registry import kinds, mistakes
from models.answers import Dealt, Submission
from models.people import User
from tests.support.site import Form
from views.shown_answer import percent_of, shown_answer

URL = "/practice/leaf-mean?level=1&seed=7"
EXERCISE = deal("leaf-mean", 1, 7)
KEY = dict(EXERCISE.key())


def rows(site, table):
    return site.db.scalar(select(func.count()).select_from(table))


def points(site, member):
    return standings(site.db, member.user_id)["leaf-mean"].points


def query(reply):
    return {name: values[0] for name, values in parse_qs(urlsplit(reply.location).query).items()}


def post_again(client, page, **data):
    return client.post(URL, data=Form(page.text, "answer").hidden | data)


def test_looking_stores_nothing_and_a_visitors_answer_is_kept(site):
    client = site.client()
    assert escape(EXERCISE.prompt.question[0]) in client.get(URL).text
    assert (rows(site, User), rows(site, Dealt)) == (0, 0)
    assert "All correct" in client.submit(URL, KEY, follow_redirects=True).text
    assert "2 of 12 points" in client.get("/progress").text


def test_unreadable_text_is_kept_and_costs_nothing(site):
    reply = site.client().submit(URL, KEY | {"error": "<b>lots</b>"})
    assert reply.status_code == 422
    assert 'value="&lt;b&gt;lots&lt;/b&gt;"' in reply.text
    assert f'value="{KEY["mean"]}"' in reply.text
    assert reply.text.count('aria-invalid="true"') == 1
    assert rows(site, Submission) == 0


def test_an_empty_answer_is_not_marked(site):
    reply = site.client().submit(URL, {"mean": " "})
    assert (reply.status_code, rows(site, Submission)) == (422, 0)
    assert "Give an answer first." in reply.text


def test_the_result_shows_how_the_text_was_read(site):
    page = site.client().submit(URL, {"mean": "(1+2)/4"}, follow_redirects=True).text
    assert "(1+2)/4" in page
    assert "read as 0.75" in page


@pytest.mark.storage
def test_a_form_sent_twice_is_stored_once(site, cast):
    client = site.client(cast.student)
    assert client.submit(URL, KEY).location == client.submit(URL, KEY).location
    assert (rows(site, Submission), points(site, cast.student)) == (1, 2)


def test_hints_come_one_at_a_time_keep_the_text_and_halve_the_points(site, cast):
    client, (first, second, *_) = site.client(cast.student), map(escape, EXERCISE.hints())
    assert first not in client.get(URL).text
    page = client.submit(URL, {"_action": "hint", "mean": "half typed"})
    assert first in page.text
    assert second not in page.text
    assert 'value="half typed"' in page.text
    page = post_again(client, page, _action="hint")
    assert second in page.text
    post_again(client, page, **KEY)
    assert points(site, cast.student) == 1


def test_the_key_copied_from_the_solution_earns_no_points(site, cast):
    client = site.client(cast.student)
    page = client.submit(URL, {"_action": "solution"}, follow_redirects=True).text
    assert escape(EXERCISE.solution()[-1].text) in page
    assert "Not this time" not in page
    assert 'seed=7"' not in page
    assert "moves no points" in client.submit(URL, KEY, follow_redirects=True).text
    assert points(site, cast.student) == 0


def test_the_solution_can_be_asked_for_on_an_exercise_answered_before(site):
    client = site.client()
    client.submit(URL, {"mean": "1000"})
    assert "Worked solution" in client.submit(URL, {"_action": "solution"}, follow_redirects=True).text


def test_skipping_deals_another_variant_at_the_same_level(site):
    first, second = (query(site.client().get("/practice/walk?level=3")) for _ in range(2))
    assert first["level"] == second["level"] == "3"
    assert first["seed"] != second["seed"]


def test_two_right_answers_lead_to_the_next_level(learner):
    assert "Next exercise" in learner.client.get(learner.answer()).text
    assert "Go on to level 2" in learner.client.get(learner.answer()).text
    assert query(learner.client.get("/practice/leaf-mean"))["level"] == "2"


@pytest.mark.parametrize("mistake", kinds()["leaf-count"].mistakes, ids=lambda mistake: mistake.tag)
def test_practising_a_mistake_finds_a_level_at_which_it_shows(site, mistake):
    asked = query(site.client().get(f"/practice/leaf-count?expose={mistake.tag}"))
    assert asked["expose"] == mistake.tag
    assert mistake.tag in deal("leaf-count", int(asked["level"]), 1, expose=[mistake.tag]).wrong_answers()


def test_only_its_owner_opens_an_answer(site, cast, learner):
    result = learner.answer()
    assert learner.client.get(result).status_code == 200
    assert {site.client(who).get(result).status_code for who in (None, cast.classmate, cast.teacher)} == {404}


@pytest.mark.parametrize(
    "asked", ["level=4", "level=two", "seed=-1", f"seed={2**64}", "seed=1&expose=nothing"]
)
def test_a_bad_address_is_explained(site, asked):
    reply = site.client().get(f"/practice/walk?{asked}")
    assert reply.status_code == 400
    assert "address" in reply.text


def test_a_form_belongs_to_its_own_kind(site):
    client = site.client()
    assert client.post("/practice/walk", data=Form(client.get(URL).text, "answer").hidden).status_code == 400


def test_reading_previews_the_text_and_stores_nothing(site):
    client = site.client()
    data = Form(client.get(URL).text, "answer").hidden | {"mean": "1/4", "error": "lots"}
    reply = client.post("/practice/leaf-mean/read", data=data).json
    assert (reply["read"], list(reply["problems"])) == ({"mean": "0.25"}, ["error"])
    assert rows(site, Dealt) == 0


def test_an_answer_outlives_a_failing_grader(site, cast, monkeypatch):
    monkeypatch.setattr(Exercise, "grade", lambda *_: 1 / 0)
    page = site.client(cast.student).submit(URL, KEY, follow_redirects=True).text
    assert "could not mark" in page
    assert (rows(site, Submission), points(site, cast.student)) == (1, 0)


def test_with_the_key_held_back_only_the_mistake_is_named():
    tag, texts = next(iter(EXERCISE.wrong_answers().items()))
    sealed = Exercise(replace(EXERCISE.kind, feedback=None), EXERCISE.params)
    shown = shown_answer(
        sealed, KEY | dict(texts), assess(EXERCISE, EXERCISE.read(KEY | dict(texts))), key=False
    )
    assert shown.blocks == EXERCISE.prompt.given
    assert {part.message for part in shown.parts} == {""}
    assert mistakes()[tag] in [part.mistake for part in shown.parts]


def test_with_scores_hidden_nothing_depends_on_being_right():
    right, wrong = (shown_answer(EXERCISE, texts, None) for texts in (KEY, dict.fromkeys(KEY, "1000")))
    for shown in (right, wrong):
        assert (shown.tone, shown.percent, shown.blocks) == ("plain", None, EXERCISE.prompt.given)
        assert {(part.tone, part.message, part.mistake) for part in shown.parts} == {("plain", "", None)}


def test_a_percentage_is_whole_or_nothing_only_when_the_credit_is():
    assert [percent_of(credit) for credit in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]
