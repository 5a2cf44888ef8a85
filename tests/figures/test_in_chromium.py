"""The server guesses how wide text is. A real browser confirms the guess."""

import pytest

from figures.standalone import svg_file
from figures.text import width
from tests.support.gallery import gallery

MEASURE = """texts => texts.map(text => [
    text.textContent, +(text.getAttribute("font-size") ?? 11), text.hasAttribute("font-weight"),
    text.getComputedTextLength(),
])"""


def test_no_text_is_wider_than_the_server_thinks(chromium):
    page = chromium.new_page()
    page.set_content(svg_file([figure for seed in range(25) for figure in gallery(seed)]))
    page.add_style_tag(content="svg { text-rendering: geometricPrecision }")
    measured = {tuple(row) for row in page.eval_on_selector_all("text", MEASURE)}
    page.close()
    if any(text == "yes" and abs(real - 17.1) > 0.5 for text, _, _, real in measured):
        pytest.skip("Needs Arial, Helvetica or Liberation Sans. On Debian: apt-get install fonts-liberation")
    assert len(measured) > 300
    assert [row for row in measured if row[3] > width(*row[:3]) + 0.5] == []
    assert [row for row in measured if row[3] < width(*row[:3]) * 0.75 - 1] == []
