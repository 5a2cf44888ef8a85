"""Compare a tree's subtrees by validation error or by cost-complexity, and find its weakest link."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.ensembles.prunings import WHOLE, Prune, generate, leaf_errors, lowest
from exercises.marking import Marking, Part, follow_through, list_part
from exercises.mistakes import CHOSE_BY_TRAINING
from exercises.wording import added, equals, examples_table, introduction, listed, number, tally_order
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, options_of
from graders.marks import Slip
from graders.numbers import CountField, NumberField, NumbersField
from trees.tree import Tree, leaves, walk

TRAINING_FOR_VALIDATION = Mistake(
    "training-for-validation",
    "Counted training errors instead of validation errors",
    "The counts in the nodes settle what each leaf predicts. To score a subtree, walk the validation rows "
    "down it, since it was not grown on those.",
)
CHARGED_QUESTIONS = Mistake(
    "alpha-per-question",
    "Charged α for each question",
    "The price is paid for each leaf. A tree has one more leaf than it has questions, so even the root "
    "alone pays α once.",
)
NO_PRICE = Mistake(
    "cost-without-alpha",
    "Left α out of the cost",
    "The cost has two terms: the training errors, and α times the number of leaves. Without the second, "
    "the whole tree would always win.",
)
NOT_PER_LEAF = Mistake(
    "errors-not-per-leaf",
    "Did not divide by the leaves saved",
    "Pruning a node adds errors and saves leaves. It breaks even when α equals the errors added for each "
    "leaf saved. The node itself becomes a leaf, so a branch of three leaves saves two.",
)
STRONGEST_LINK = Mistake(
    "strongest-link",
    "Pruned the strongest link first",
    "As α rises from 0, the first branch to go is the one that earns least for each of its leaves: the one "
    "with the lowest break-even α.",
)


def _figure(params: Prune, kept: Tree | None = None, caption: str = "The whole tree") -> TreeFigure:
    grown, setting = params.grown, params.setting
    cut = [path for path, _ in leaves(kept or grown.tree) if path in grown.names]
    texts = {path: grown.as_leaf(setting, path).value for path in cut}
    return TreeFigure(
        grown.tree,
        setting,
        caption=caption,
        letters=grown.names,
        notes=grown.notes,
        texts=texts,
        marked=cut,
        faded=cut,
    )


def prompt(params: Prune) -> Prompt:
    setting = params.setting
    question = [
        f"{introduction(setting)} Each node shows the training {setting.noun}s that reach it, as "
        f"{tally_order(setting)}. Pruning at a node makes it a leaf, which predicts their majority class."
    ]
    given: tuple[Block, ...] = (_figure(params),)
    formula = "A subtree’s cost is its number of training errors + α × its number of leaves."
    if params.task == "validate":
        if any(params.grown.at[path].count(max(params.grown.at[path])) > 1 for path in params.grown.names):
            question[0] += " A tie goes to the class named first."
        question.append("Which subtree gets the fewest validation rows wrong? If some tie, give any of them.")
        given += (examples_table("Validation rows", setting, params.validation),)
    elif params.task == "cost":
        question.append(
            f"{formula} Which is cheapest at α = {number(params.alpha)}? If some tie, give any one."
        )
    else:
        question.append(
            f"{formula} A node’s break-even α is the one at which pruning the whole tree there leaves "
            "the cost unchanged. The weakest link is the first node worth pruning as α rises from 0."
        )
    return Prompt(tuple(question), given, tuple(part.field for part in parts(params, {})))


def _by_candidate(params: Prune, name: str, label: str) -> NumbersField:
    order = f"In this order: {', '.join(params.candidates)}."
    return NumbersField(name, label, count=len(params.candidates), help=order, weight=2)


def _each(params: Prune, texts: Sequence[str]) -> str:
    return "; ".join(f"{name}: {text}" for name, text in zip(params.candidates, texts, strict=True))


def _choice_part(
    field: ChoiceField, scores: Sequence[Fraction | int], what: str, answers: Answers, own: str, slip: Slip
) -> Part:
    """The option with the lowest score. `own` names the field in which the student gave the scores."""
    names, own_scores = [option.value for option in field.options], answers.get(own, ())
    best = [names[place] for place in lowest(scores)]
    note = "That is the lowest of your own numbers, so it earns its credit."
    followed = (
        [follow_through(names[k], note) for k in lowest(own_scores)] if len(set(own_scores)) > 1 else []
    )
    working = f"The lowest {what} is {number(min(scores))}: {listed(best, 'or')}."
    return Part(
        field, answers[field.name] if answers.get(field.name) in best else best[0], working, [*followed, slip]
    )


def _keep_part(
    params: Prune, scores: Sequence[Fraction | int], what: str, answers: Answers, own: str
) -> Part:
    field = ChoiceField("keep", "The subtree to keep", options_of(params.candidates))
    slip = Slip(CHOSE_BY_TRAINING.tag, WHOLE, "That has the fewest training errors.")
    return _choice_part(field, scores, what, answers, own, slip)


def _validation_parts(params: Prune, answers: Answers) -> list[Part]:
    errors = [len(rows) for rows in params.wrong_rows]
    missed = [
        f"row{'s' * (len(rows) > 1)} {listed(list(map(str, rows)))}" if rows else "none"
        for rows in params.wrong_rows
    ]
    field = _by_candidate(params, "validation_errors", "The validation errors of each subtree")
    slip = Slip(TRAINING_FOR_VALIDATION.tag, params.training_errors, "Those are the training errors.")
    return [
        list_part(
            field, errors, list(params.candidates), f"The rows missed are, {_each(params, missed)}.", [slip]
        ),
        _keep_part(params, errors, "number of validation errors", answers, field.name),
    ]


def _cost_parts(params: Prune, answers: Answers) -> list[Part]:
    names, errors, alpha = list(params.candidates), params.training_errors, params.alpha
    costs = params.costs(errors)
    counts = [added(leaf_errors(params.grown, tree)) for tree in params.candidates.values()]
    sums = [
        f"{wrong} + {number(alpha)} × {size} {equals(cost)}"
        for wrong, size, cost in zip(errors, params.sizes, costs, strict=True)
    ]
    slips = [
        Slip(CHARGED_QUESTIONS.tag, [cost - alpha for cost in costs], "You counted questions, not leaves."),
        Slip(
            NO_PRICE.tag,
            [wrong + size for wrong, size in zip(errors, params.sizes, strict=True)],
            "You did not multiply the leaves by α.",
        ),
    ]
    if own := answers.get("training_errors"):
        slips.insert(
            0, follow_through(params.costs(own), "That is right for your own errors, so it earns its credit.")
        )
    counted = f"A leaf gets all but its majority wrong. Leaf by leaf, {_each(params, counts)}."
    return [
        list_part(
            _by_candidate(params, "training_errors", "The training errors of each subtree"),
            errors,
            names,
            counted,
        ),
        list_part(
            _by_candidate(params, "costs", "The cost of each subtree"),
            costs,
            names,
            f"The costs are, {_each(params, sums)}.",
            slips,
        ),
        _keep_part(params, costs, "cost", answers, "costs"),
    ]


def _break_evens(params: Prune) -> list[Fraction]:
    return [Fraction(alone - below, size - 1) for alone, below, size in params.links.values()]


def _link_parts(params: Prune, answers: Answers) -> list[Part]:
    names, links, prices = list(params.links), params.links.values(), _break_evens(params)
    field = NumbersField(
        "break_even", f"The break-even α of {listed(names)}", places=2, count=len(names), weight=3
    )
    sums = (
        f"{name}: ({alone} − {below}) / {size - 1} {equals(price)}"
        for name, (alone, below, size), price in zip(names, links, prices, strict=True)
    )
    slips = [
        Slip(NOT_PER_LEAF.tag, [alone - below for alone, below, _ in links], "Those are the errors added."),
        Slip(
            NOT_PER_LEAF.tag,
            [Fraction(a - b, size) for a, b, size in links],
            "You divided by all the branch’s leaves.",
        ),
    ]
    weakest = ChoiceField("weakest", "The weakest link", options_of(names))
    strongest = Slip(
        STRONGEST_LINK.tag, names[prices.index(max(prices))], "That has the highest break-even α."
    )
    kept = leaf_errors(params.grown, params.grown.cheapest(params.setting, params.alpha))
    alpha, cost = number(params.alpha), sum(kept) + params.alpha * len(kept)
    size = CountField(
        "leaves",
        f"The leaves of the cheapest subtree at α = {alpha}",
        help="It may be pruned at several nodes, or at none. Of equals, take the smallest.",
    )
    return [
        list_part(
            field, prices, names, f"Divide the errors added by the leaves saved. {'; '.join(sums)}.", slips
        ),
        _choice_part(weakest, prices, "break-even α", answers, field.name, strongest),
        Part(
            size,
            len(kept),
            f"Work upwards, and prune wherever a single leaf costs no more than what is left below it. At "
            f"α = {alpha} the leaves that remain number {len(kept)}.",
        ),
        Part(
            NumberField("cost", "The cost of that subtree"),
            cost,
            f"Its cost is {sum(kept)} + {alpha} × {len(kept)} {equals(cost)}.",
            [Slip(CHARGED_QUESTIONS.tag, cost - params.alpha, "You counted questions, not leaves.")],
        ),
    ]


def parts(params: Prune, answers: Answers) -> list[Part]:
    return {"validate": _validation_parts, "cost": _cost_parts, "links": _link_parts}[params.task](
        params, answers
    )


def _scores(params: Prune) -> Sequence[Fraction | int]:
    if params.task == "links":
        return _break_evens(params)
    return (
        list(map(len, params.wrong_rows))
        if params.task == "validate"
        else params.costs(params.training_errors)
    )


def _summary(params: Prune) -> Table:
    scores = _scores(params)
    if params.task == "links":
        head = ("Node", "Errors added", "Leaves saved", "Break-even α")
        rows = [(name, alone - below, size - 1) for name, (alone, below, size) in params.links.items()]
    else:
        head = (
            "Subtree",
            "Leaves",
            "Training errors",
            "Cost" if params.task == "cost" else "Validation errors",
        )
        rows = list(zip(params.candidates, params.sizes, params.training_errors, strict=True))
    cells = tuple((*map(str, row), number(score)) for row, score in zip(rows, scores, strict=True))
    return Table("The lowest is marked", head, cells, tuple(lowest(scores)))


def feedback(params: Prune, answers: Answers) -> tuple[Block, ...]:
    if params.task == "links":
        kept = params.grown.cheapest(params.setting, params.alpha)
        return _figure(params, kept, f"The cheapest subtree at α = {number(params.alpha)}"), _summary(params)
    name = answers.get("keep") or list(params.candidates)[lowest(_scores(params))[0]]
    whose = "Your choice" if "keep" in answers else "The subtree to keep"
    blocks = _figure(params, params.candidates[name], f"{whose}: {name}"), _summary(params)
    return (*blocks, _predictions(params)) if params.task == "validate" else blocks


def _predictions(params: Prune) -> Table:
    head = (
        "Row",
        "Truth",
        *(name.capitalize() if name == WHOLE else f"P{name[1:]}" for name in params.candidates),
    )
    rows = []
    for place, row in enumerate(params.validation, 1):
        said = (walk(tree, row.point)[1].value for tree in params.candidates.values())
        rows.append((str(place), row.target, *(one + " ✗" * (one != row.target) for one in said)))
    return Table("What each subtree predicts", head, tuple(rows))


def hints(params: Prune) -> tuple[str, ...]:
    first = "Cover everything below a node with your thumb. What is left is the tree pruned there."
    if params.task == "validate":
        return first, "The counts in a pruned node say what it predicts. Then walk each validation row down."
    errors = (
        "A leaf’s training errors are the rows outside its majority class. Add them over the leaves left."
    )
    if params.task == "cost":
        return first, errors, "Count each subtree’s leaves too. The pruned node is one of them."
    return (
        first,
        errors,
        "Pruning adds some errors and saves some leaves. At what price for a leaf do the two cancel?",
    )


def solution(params: Prune) -> tuple[Step, ...]:
    figure, summary, *predictions = feedback(params, {})
    shown: dict[str, tuple[Block, ...]] = {
        "validation_errors": tuple(predictions),
        "training_errors": (_figure(params),),
        "break_even": (_figure(params), summary),
        "keep": (summary, figure),
        "leaves": (figure,),
    }
    return tuple(Step(part.working, shown.get(part.field.name, ())) for part in parts(params, {}))


MARKING = Marking(parts)
KIND = Kind(
    name="prune",
    title="Prune a tree",
    topic="ensembles",
    position=1,
    summary="Cut a grown tree back, by validation error or by charging a price for each leaf.",
    levels=(
        "Compare three subtrees on validation rows",
        "Compare four subtrees by cost-complexity",
        "Find the weakest link, and the cheapest of all subtrees",
    ),
    needs=("overfit",),
    own_data=True,
    mistakes=(
        TRAINING_FOR_VALIDATION,
        CHOSE_BY_TRAINING,
        CHARGED_QUESTIONS,
        NO_PRICE,
        NOT_PER_LEAF,
        STRONGEST_LINK,
    ),
    params=Prune,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
