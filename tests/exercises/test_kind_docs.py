"""The catalogue lists every kind, and the guide's example kind works."""

import inspect
import re
import runpy
from functools import cache

import pytest

from exercises import registry
from exercises.contract import LEVELS
from tests.exercises import test_every_kind as suite
from tests.support import catalogue

CHECKS = [check for name, check in vars(suite).items() if name.startswith("test_")]


def test_the_catalogue_lists_every_kind_as_it_is():
    written = catalogue.PAGE.read_text("utf-8")
    assert re.findall(r"^### `([\w-]+)`", written, re.MULTILINE) == list(registry.kinds())
    assert written == catalogue.page(), "run python -m tests.support.catalogue"


@pytest.fixture
def example(tmp_path, monkeypatch):
    guide = catalogue.PAGE.with_name("adding-a-kind.md").read_text("utf-8")
    file = tmp_path / "comparisons.py"
    file.write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], "utf-8")
    kind = runpy.run_path(str(file))["KIND"]
    monkeypatch.setitem(registry.kinds(), kind.name, kind)
    monkeypatch.setattr(suite, "mistakes", registry.mistakes.__wrapped__)
    monkeypatch.setattr(suite, "variants", cache(suite.variants.__wrapped__))
    return kind.name


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_the_example_passes_the_shared_suite(example, check):
    if "level" in inspect.signature(check).parameters:
        for level in LEVELS:
            check(example, level)
    else:
        check(example)
