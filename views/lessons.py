"""A short lesson for each topic."""

import importlib
from functools import cache
from typing import Any

from flask import Blueprint, abort, render_template

from exercises.contract import TOPICS, Mistake, Topic
from exercises.registry import kinds
from trees.exact import write_exact, write_rounded

blueprint = Blueprint("lessons", __name__)

BLURBS: dict[Topic, str] = {
    "reading": "A tree is a list of yes-or-no questions with a prediction at the end. Learn to follow one.",
    "leaves": "Why a leaf answers with its most common class, or with its mean.",
    "regions": "Every question cuts the plane, and every leaf is a box. See one tree in both ways.",
    "growing": "Score every possible question, keep the best, and repeat. That is the whole algorithm.",
    "judging": "A tree that is perfect on its own data is usually a poor one. Find out how to tell.",
    "ensembles": "Cut one tree back, or let many trees vote.",
}


@cache
def worked(topic: Topic) -> dict[str, Any]:
    values: dict[str, Any] = importlib.import_module(f"exercises.lessons.{topic}").worked()
    return values


@blueprint.get("/lessons")
def index() -> str:
    covers = {topic: worked(topic)["cover"] for topic in TOPICS}
    return render_template("lessons/index.html", topics=TOPICS, blurbs=BLURBS, covers=covers)


@blueprint.get("/lessons/<name>")
def lesson(name: str) -> str:
    topic = next((topic for topic in TOPICS if topic == name), None) or abort(404)
    return render_template(
        f"lessons/{topic}.html",
        topic=topic,
        topics=TOPICS,
        blurb=BLURBS[topic],
        kinds=kinds(),
        mistakes=_mistakes_by_kind(topic),
        worked=worked(topic),
        exact=write_exact,
        rounded=write_rounded,
    )


def _mistakes_by_kind(topic: Topic) -> dict[str, list[Mistake]]:
    """Each mistake of the topic once, under the first kind that knows it."""
    seen: set[str] = set()
    found = {}
    for kind in kinds().values():
        if kind.topic == topic and (new := [mistake for mistake in kind.mistakes if mistake.tag not in seen]):
            found[kind.name] = new
            seen.update(mistake.tag for mistake in new)
    return found
