"""The tree grower. All its state is in the address, so looking and playing store nothing."""

from dataclasses import replace
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom import grower_display as display
from classroom.grower import MAX_DEPTH, MAX_MIN_LEAF, Growth, Step
from classroom.grower_data import SAMPLES, Sample, invented, sampled
from classroom.refusal import Refused
from graders.field import Unreadable
from graders.numbers import NumberField
from trees.exact import write_exact
from trees.setting import Dataset, Feature
from trees.tree import depth, leaves, walk
from views.grower_address import Address, read_path, whole_number, write_path

blueprint = Blueprint("grower", __name__)
LONGEST_NUMBER = 30


@blueprint.get("/grower")
def show() -> ResponseReturnValue:
    name = request.args.get("data", next(iter(SAMPLES)))
    if name not in SAMPLES:
        abort(404)
    return _page(invented(name), url_for("grower.show"), {"data": name}, samples=SAMPLES)


def grower_on(dataset: Dataset, base_url: str, title: str = "") -> ResponseReturnValue:
    """The grower on a teacher's data, for a GET view at `base_url` that has checked who may see it."""
    features = dataset.setting.features
    choices = range(len(features))
    across = whole_number(request.args, "across", 0, choices)
    up = whole_number(request.args, "up", min(1, choices[-1]), choices)
    return _page(
        sampled(dataset, across, up),
        base_url,
        {"across": str(across), "up": str(up)},
        title=title,
        all_features=features,
        all_rows=len(dataset.examples),
    )


def _page(sample: Sample, base_url: str, source: dict[str, str], **about_data: Any) -> ResponseReturnValue:
    address, problem = Address.read(request.args), ""
    growth, features = Growth(sample, address.plan), sample.setting.features
    if action := request.args.get("do"):
        try:
            return redirect(f"{base_url}?{urlencode(source | _act(action, address, growth).query())}")
        except (Refused, Unreadable) as refusal:
            problem = str(refusal)
    point = None
    if len(address.point) == len(features):
        point = {feature.name: value for feature, value in zip(features, address.point, strict=True)}
    verdict = growth.verdict
    page = render_template(
        "grower/grower.html",
        base_url=base_url,
        source=source,
        state=source | address.query(),
        address=address,
        sample=sample,
        problem=problem,
        typed=request.args,
        limits=(MAX_DEPTH, MAX_MIN_LEAF),
        stage=display.stage(growth, point, address.on_test),
        size=(len(leaves(growth.tree)), depth(growth.tree)),
        boxes={write_path(path): name for path, name in display.box_names(growth).items()},
        walk=display.walk_steps(growth, point) if point else [],
        verdict=display.verdict_text(sample.setting, verdict) if verdict else "",
        can_improve=verdict and verdict.rank > 1,
        scores=display.score_plots(sample.setting, verdict) if verdict else [],
        errors=display.error_texts(growth),
        error_plot=display.error_plot(growth),
        **about_data,
    )
    return page, 422 if problem else 200


def _act(action: str, address: Address, growth: Growth) -> Address:
    """The address after an action. One that changes the cuts picks up the dropped point."""
    plan, features = address.plan, growth.setting.features
    match action:
        case "fill":
            return replace(address, plan=replace(plan, full=True))
        case "limit":
            # With no cuts of the student's own, there would be nothing to see a limit act on.
            return replace(address, plan=replace(plan, full=plan.full or not plan.steps))
        case "drop":
            return replace(address, point=_typed_place(features))
        case "training" | "test":
            return replace(address, on_test=action == "test")
        case "best" | "cut" if plan.full:
            raise Refused("This tree is grown as far as its limits allow. Undo that to add cuts one by one.")
        case "best":
            plan = growth.with_best()
        case "cut":
            plan = growth.with_cut(_typed_step(growth))
        case "improve":
            plan = growth.with_last_improved()
        case "undo":
            plan = growth.undone()
        case "clear":
            plan = replace(plan, steps=(), full=False)
        case _:
            abort(400, "The grower does not know that action.")
    return replace(address, plan=plan, point=())


def _typed_step(growth: Growth) -> Step:
    """The form names the box. A tap on the plane gives a place inside it instead."""
    features = growth.setting.features
    axis = whole_number(request.args, "axis", 0, range(len(features)))
    if "box" in request.args:
        path = read_path(request.args["box"])
    else:
        path, _ = walk(
            growth.tree, dict(zip([f.name for f in features], _typed_place(features), strict=True))
        )
    return Step(path, axis, _typed_number("threshold", features[axis]))


def _typed_place(features: tuple[Feature, ...]) -> tuple[Fraction, ...]:
    return tuple(_typed_number(f"at{axis}", feature) for axis, feature in enumerate(features))


def _typed_number(name: str, feature: Feature) -> Fraction:
    if not (text := request.args.get(name, "").strip()):
        raise Unreadable(f"Give a number for {feature.label}.")
    value = NumberField(name, feature.label, unit=feature.unit).read(text)
    if (
        max(abs(value.numerator), value.denominator) > 10**LONGEST_NUMBER
        or len(write_exact(value)) > LONGEST_NUMBER
    ):
        raise Unreadable(f"That number is too long: the limit is {LONGEST_NUMBER} characters.")
    return value
