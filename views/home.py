"""The first page: what Leafwalk is, and every kind of exercise."""

from functools import cache

from flask import Blueprint, render_template

from classroom.mastery import standings
from exercises.contract import TOPICS
from exercises.lessons.data import SITES
from exercises.registry import kinds
from figures.blocks import Block
from figures.plane import tree_and_plane
from trees.fit import fit
from views.current import db
from views.lessons import BLURBS
from views.practice import viewer_id

blueprint = Blueprint("home", __name__)


@cache
def _example() -> tuple[Block, ...]:
    return tree_and_plane(fit(SITES.setting, SITES.examples), SITES.setting, SITES.examples)


@blueprint.get("/")
def show() -> str:
    return render_template(
        "home/home.html",
        example=_example(),
        topics=TOPICS,
        blurbs=BLURBS,
        kinds=kinds(),
        standings=standings(db(), viewer_id()),
    )
