"""axe, the narrowest phone and the page weight, on the student's pages and on every kind."""

import pytest

from exercises.contract import LEVELS, TOPICS
from exercises.exercise import deal
from exercises.registry import kinds
from tests.support.accessibility import assert_accessible, assert_fits_a_phone

BUDGET = 60_000
SEND = """texts => {
    const form = document.querySelector("#answer");
    for (const control of form.querySelectorAll("[data-field] [name]")) control.disabled = true;
    for (const [name, value] of Object.entries(texts))
        form.append(Object.assign(document.createElement("input"), {type: "hidden", name, value}));
    form.submit();
}"""


def send(page, texts):
    with page.expect_navigation():
        page.evaluate(SEND, dict(texts))


def open_disclosures(page):
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")


@pytest.mark.parametrize(
    "url", ["/", "/lessons", "/progress", "/nowhere", *(f"/lessons/{topic}" for topic in TOPICS)]
)
def test_a_visitors_page(browse, url):
    page = browse()
    page.goto(url)
    assert_accessible(page)


def test_a_students_pages(browse, cast, learner):
    tag = next(iter(deal("leaf-mean", 1, 0).wrong_answers()))
    learner.answer("walk")
    result = [learner.answer(mistake=tag) for _ in range(2)][-1]
    page = browse(cast.student)
    for url in ("/progress", "/progress/answers", "/continue"):
        page.goto(url)
        assert_accessible(page)
    send(page, {"_action": "hint"})
    send(page, {"mean": "lots"})
    assert_accessible(page)
    send(page, {"mean": "9" * 25, "error": "+".join("1" * 40)})
    assert_accessible(page)
    page.goto(result)
    page.get_by_role("link", name="Report a problem").click()
    page.wait_for_url("**/report")
    assert_accessible(page)


@pytest.mark.parametrize("kind", kinds())
def test_a_kinds_question_result_and_solution(browse, base_url, kind):
    page, requests = browse(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/practice/{kind}?level=3&seed=1", wait_until="networkidle")
    assert all(request.url.startswith(base_url) for request in requests)
    assert sum(request.sizes()["responseBodySize"] for request in requests) <= BUDGET

    exercise = deal(kind, 3, 1)
    open_disclosures(page)
    assert_accessible(page)
    send(page, {**exercise.key(), **next(iter(exercise.wrong_answers().values()), {}), "_action": "solution"})
    assert page.locator("#result, #solution").count() == 2
    assert_accessible(page)
    for level in LEVELS[:-1]:
        page.goto(f"/practice/{kind}?level={level}&seed=1")
        assert_fits_a_phone(page)
