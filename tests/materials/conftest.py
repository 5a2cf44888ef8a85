import pytest

from classroom import materials_support
from exercises.registry import kinds
from tests.support.materials import Teacher


@pytest.fixture
def teacher(site, cast):
    return Teacher(site, cast.teacher)


@pytest.fixture(autouse=True)
def quick_survey(monkeypatch):
    """Saving tries only these kinds. The others are tried when asked about, as a new kind would be."""
    few = {name: kinds()[name] for name in ("walk", "leaf-mean", "leaf-majority")}
    monkeypatch.setattr(materials_support, "kinds", lambda: few)
