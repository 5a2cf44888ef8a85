"""Tables of categories: invented ones that make sense, or a teacher's rows with numbers put in bands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from numpy.random import Generator

from exercises.sampling import column_name
from exercises.source import Source
from exercises.wording import with_unit
from trees.exact import write_exact
from trees.random import pick, shuffled
from trees.setting import Example, Feature


@dataclass(frozen=True, slots=True)
class Categories:
    """The last column is the class."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    noun: str = "row"


# By noun, each column with its values, from those that favour the first class to the second.
_TOPICS = {
    "day": "sky: rainy cloudy sunny, wind: gusty calm, air: cold mild warm, trail: muddy dry, hike: no yes",
    "applicant": "job: casual seasonal steady, savings: low some high, home: rented owned, debts: many few, "
    "loan: refused granted",
    "message": "sender: friend shop stranger, links: few many, tone: calm keen urgent, spelling: good poor, "
    "folder: inbox spam",
    "seedling": "light: dim medium bright, soil: sand clay loam, water: seldom often, bed: open covered, "
    "growth: poor good",
    "customer": "plan: yearly termly monthly, use: daily weekly rare, help: quick slow, bill: low high, "
    "renews: yes no",
    "train": "weather: clear rain snow, time: night midday peak, line: open works, route: short long, "
    "late: no yes",
}


def category_table(rng: Generator, source: Source, columns: int, count: int) -> Categories:
    """So many rows, and up to so many columns besides the class."""
    if source.dataset is None:
        return _invented(rng, columns, count)
    own = source.dataset.setting.features
    setting = source.setting(rng, "class")
    grouped: dict[str, list[Feature]] = {}
    for feature in own:
        grouped.setdefault(column_name(feature), []).append(feature)
    # Text columns are preferred, since they are categories already.
    names = sorted(
        shuffled(rng, list(grouped)), key=lambda name: rng.random() > 0.3 + bool(grouped[name][0].category)
    )
    names = names[:columns]
    used = tuple(feature for name in names for feature in grouped[name])
    examples = source.examples(rng, replace(setting, features=used), count)
    cells = [_cells(grouped[name], examples) for name in names]
    rows = tuple(zip(*cells, (example.target for example in examples), strict=True))
    return Categories(
        (*(with_unit(name, grouped[name][0].unit) for name in names), setting.target), rows, setting.noun
    )


def _cells(features: list[Feature], examples: Sequence[Example]) -> list[str]:
    first = features[0]
    if not first.category:
        middle = median_low(example.point[first.name] for example in examples)
        bands = (f"up to {write_exact(middle)}", f"over {write_exact(middle)}")
        return [bands[example.point[first.name] > middle] for example in examples]
    other = first.opposite or (f"not {first.category}" if len(features) == 1 else "other")
    return [next((f.category for f in features if not example.point[f.name]), other) for example in examples]


def _invented(rng: Generator, columns: int, count: int) -> Categories:
    noun = pick(rng, list(_TOPICS))
    described = _TOPICS[noun].split(", ")
    *attributes, (target, classes) = (
        (name, values.split()) for name, values in (c.split(": ") for c in described)
    )
    # At least one column has three values, so that one branch per value differs from yes or no.
    first = pick(rng, [attribute for attribute in attributes if len(attribute[1]) > 2])
    chosen = shuffled(rng, [first, *shuffled(rng, [a for a in attributes if a != first])[: columns - 1]])
    leaning, cells = rng.normal(0, 0.3, count), []
    for _, values in chosen:
        places = rng.integers(0, len(values), count)
        leaning += rng.uniform(0.3, 1) * (places / (len(values) - 1) - 0.5)
        cells.append([values[place] for place in places.tolist()])
    labels = [classes[value > 0] for value in leaning.tolist()]
    return Categories((*(name for name, _ in chosen), target), tuple(zip(*cells, labels, strict=True)), noun)
