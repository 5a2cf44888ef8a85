"""The docs name every command, option and setting, and their links lead somewhere."""

import json
import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from cli.main import leafwalk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
CONTEXT = click.Context(leafwalk)


@pytest.mark.parametrize("name", leafwalk.list_commands(CONTEXT))
def test_every_command_and_option_is_documented(name):
    assert f"`leafwalk {name}" in (ROOT / "docs/commands.md").read_text()
    options = [option for each in leafwalk.get_command(CONTEXT, name).params for option in each.opts]
    assert [option for option in options if option.startswith("--") and option not in MANUAL] == []


def test_every_setting_is_documented():
    sources = [
        *ROOT.glob("*.py"),
        *(file for top in ("cli", "models") for file in ROOT.glob(f"{top}/**/*.py")),
    ]
    settings = {name for file in sources for name in re.findall(r"LEAFWALK_\w+", file.read_text())}
    assert settings == set(re.findall(r"LEAFWALK_\w+", (ROOT / "docs/commands.md").read_text()))


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", PAGES[0].read_text())) == {
        page.name for page in PAGES[1:]
    }


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_grading_example_earns_full_credit():
    [line] = re.findall(r"```json\n(.*)\n```", (ROOT / "docs/commands.md").read_text())
    assert json.loads(CliRunner().invoke(leafwalk, ["grade"], input=line).output)["credit"] == 1
