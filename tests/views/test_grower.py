import re
from fractions import Fraction

import pytest

from classroom.grower_data import SAMPLES
from tests.support.geometry import faults
from tests.support.published import EIGHT_POINTS, TWELVE_POINTS
from trees.setting import Dataset, Example, Feature, Setting
from views.grower import grower_on

MIXED = Dataset(
    Setting((Feature("soil is <clay>", high=Fraction(1), category="<clay>"), Feature("a"), Feature("b"))),
    [
        Example({"soil is <clay>": Fraction(k % 2), "a": Fraction(k), "b": Fraction(5)}, str(k % 2 * 50 + k))
        for k in range(10)
    ],
)


def figures_in(page):
    return re.findall(r'<svg class="fig .*?</svg>', page)


def test_an_action_leads_to_an_address_that_holds_the_tree(site):
    client = site.client()
    reply = client.get("/grower?data=ring&do=cut&box=r&axis=1&threshold=2,5")
    assert reply.location == "/grower?data=ring&cuts=r_1_2.5"
    assert "“x₂ ≤ 2.5” has weighted Gini" in client.get(reply.location).text
    assert client.get(reply.location + "&do=undo").location == "/grower?data=ring"


def test_a_tap_cuts_the_box_that_it_is_in(site):
    reply = site.client().get("/grower?data=ring&cuts=r_1_2.5&do=cut&axis=0&threshold=4&at0=4.03&at1=7")
    assert reply.location == "/grower?data=ring&cuts=r_1_2.5~rn_0_4"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("do=cut&box=r&axis=0&threshold=99", "no training points on one side"),
        ("do=drop&at0=&at1=2", "Give a number for x₁."),
        ("do=drop&at0=1e50&at1=2", "too long"),
        ("full=1&do=best", "as far as its limits allow"),
    ],
)
def test_a_refused_action_says_why(site, query, message):
    reply = site.client().get(f"/grower?data=ring&{query}")
    assert reply.status_code == 422
    assert message in reply.text


@pytest.mark.parametrize(
    "query",
    [
        "depth=0",
        "leaf=²",
        "cuts=x",
        "cuts=r_2_1",
        "cuts=r_0_1/0",
        "point=a~b",
        "do=fly",
        "cuts=" + "r_0_1~" * 61,
    ],
)
def test_a_broken_address_is_refused(site, query):
    assert site.client().get(f"/grower?{query}").status_code == 400


@pytest.mark.parametrize("name", SAMPLES)
def test_the_figures_are_clear_at_every_size(site, name):
    for query in ("", "do=best", "do=fill&depth=3&show=test", "do=fill&depth=8&point=5~5"):
        page = site.client().get(f"/grower?data={name}&{query}", follow_redirects=True).text
        assert len(figures_in(page)) >= 3
        assert [fault for svg in figures_in(page) for fault in faults(svg)] == []


@pytest.mark.parametrize(
    "dataset",
    [
        Dataset(*TWELVE_POINTS),
        Dataset(*EIGHT_POINTS),
        Dataset(TWELVE_POINTS[0], TWELVE_POINTS[1][::11]),
        MIXED,
    ],
)
def test_it_opens_on_a_teachers_data_at_another_address(site, dataset):
    with site.app.test_request_context("/theirs?do=best"):
        location = grower_on(dataset, "/theirs").location
    assert location.startswith("/theirs?across=0")
    with site.app.test_request_context(location):
        page, status = grower_on(dataset, "/theirs", "Soils")
    assert status == 200
    assert "none scores lower" in page
    assert "<clay>" not in page
    assert 'action="/grower"' not in page
