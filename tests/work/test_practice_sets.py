import pytest

from classroom import questions
from models.answers import Submission
from models.learning import Skill
from tests.support.working import WRONG_MEAN, Worker, count


@pytest.fixture
def practising(site, cast):
    return Worker(site, cast.student, site.exercise_set(cast.course, "practice", ("leaf-mean",), tries=1))


def test_every_try_gets_a_fresh_variant_and_the_best_counts(practising):
    seen = set()
    for right in (False, False, True, False, False):
        tab = practising.open()
        seen.add(tab.dealt.seed)
        assert "?solution" in tab.check(tab.key if right else WRONG_MEAN).text
    assert len(seen) == 5
    assert practising.attempt.points == 1


def test_a_retry_after_the_solution_is_a_new_variant(practising):
    tab = practising.open()
    assert "Worked solution" in tab.check({}, _action="solution").text
    assert tab.post(tab.key).status_code == 409
    assert practising.attempt.points == 0
    assert practising.open().exercise_id != tab.exercise_id


def test_a_hint_keeps_the_text_and_halves_the_mastery_gained(site, cast, practising):
    tab = practising.open()
    hinted = tab.post({"mean": "1/3"}, _action="hint").text
    assert "Hint 1." in hinted and 'value="1/3"' in hinted
    assert "Hint 1." in practising.open().page.text
    tab.check(tab.key)
    assert site.db.get(Skill, (cast.student.user_id, "leaf-mean")).points == 1


def test_skipping_twice_from_one_page_deals_once_and_marks_nothing(site, practising):
    tab = practising.open()
    tab.post({}, _action="skip")
    tab.post({}, _action="skip")
    assert practising.open().dealt.variant == 2
    assert count(site, Submission) == 0 and practising.attempt.points is None


def test_variants_stop_at_a_stated_limit(practising, monkeypatch):
    monkeypatch.setattr(questions, "MAX_VARIANTS", 1)
    refused = practising.open().post({}, _action="skip")
    assert refused.status_code == 409 and "free practice" in refused.text
