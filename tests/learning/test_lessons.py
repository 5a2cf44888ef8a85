import re
from fractions import Fraction

import pytest
from markupsafe import escape

from exercises.contract import TOPICS
from exercises.exercise import deal
from exercises.registry import kinds
from trees.evaluation import accuracy
from views.lessons import worked


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_leads_to_its_kinds_and_explains_each_of_their_mistakes(site, topic):
    page = site.client().get(f"/lessons/{topic}").text
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    for kind in (kind for kind in kinds().values() if kind.topic == topic):
        assert f'href="/practice/{kind.name}"' in page
        for mistake in kind.mistakes:
            assert mistake.tag in ids
            assert escape(mistake.advice) in page


def test_a_result_links_to_the_paragraph_on_its_mistake(learner):
    tag = next(iter(deal("leaf-mean", 1, 0).wrong_answers()))
    assert f'href="/lessons/leaves#{tag}"' in learner.client.get(learner.answer(mistake=tag)).text


def test_the_first_pages_list_every_kind_and_lesson(site):
    home, lessons = (site.client().get(page).text for page in ("/", "/lessons"))
    assert re.findall(r'href="/practice/([\w-]+)"', home) == list(kinds())
    assert re.findall(r'href="/lessons/(\w+)"', lessons) == list(TOPICS)
    assert site.client().get("/lessons/data").status_code == 404


def test_the_lessons_reproduce_the_known_values():
    leaves, regions, growing = map(worked, ("leaves", "regions", "growing"))
    assert [leaves[name] for name in ("mean", "mean_error", "median", "median_error")] == [6, 26, 5, 29]
    assert leaves["heights"] == [Fraction(5, 3), 4, Fraction(20, 3), 9]
    assert regions["region"] == "3.5 < x₁ ≤ 5.5 and x₂ > 4.5"
    assert (regions["diagonal_points"], regions["diagonal_cuts"]) == (30, 5)
    assert (growing["question"], growing["best"].score) == ("x₁ ≤ 3.5", Fraction(5, 18))
    assert [round(growing[name], 4) for name in ("tennis_entropy", "outlook_gain")] == [0.9403, 0.2467]


def test_the_examples_bear_out_what_the_words_claim():
    assert any("exactly on the threshold" in step.text for step in worked("reading")["walk"])
    judging, ensembles = worked("judging"), worked("ensembles")
    full = judging["fits"][-1]
    assert accuracy(full.tree, full.examples) == 1
    assert judging["best_depth"] > 1
    assert judging["best_error"] < judging["full_error"]
    assert len({plane.tree for plane in ensembles["forest"]}) == 3
    assert len(set(ensembles["votes"])) == 2
    assert 2 < ensembles["kept_leaves"] < 5
