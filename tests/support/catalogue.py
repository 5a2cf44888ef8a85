"""The catalogue in docs/kinds.md, from the registry. `python -m tests.support.catalogue` rewrites it."""

from pathlib import Path

from exercises.contract import TOPICS
from exercises.registry import kinds

PAGE = Path(__file__).parents[2] / "docs/kinds.md"
MARKER = "<!-- The rest is written by `python -m tests.support.catalogue`. -->\n"


def entry(kind):
    own = [name for name, works in (("data set", kind.own_data), ("tree", kind.own_tree)) if works]
    needs = f" It comes after {' and '.join(f'`{name}`' for name in kind.needs)}." if kind.needs else ""
    material = f"It can use your own {' or '.join(own)}." if own else "It uses built-in material only."
    return "\n\n".join(
        [
            f"### `{kind.name}`: {kind.title}",
            f"{kind.summary}{needs} {material}",
            "\n".join(f"{level}. {text}" for level, text in enumerate(kind.levels, 1)),
            "| Named mistake | Tag |\n|---|---|\n"
            + "\n".join(f"| {mistake.name} | `{mistake.tag}` |" for mistake in kind.mistakes),
        ]
    )


def page():
    sections = [PAGE.read_text("utf-8").partition(MARKER)[0] + MARKER.rstrip()]
    for topic, title in TOPICS.items():
        sections += [f"## {title}", *(entry(kind) for kind in kinds().values() if kind.topic == topic)]
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
