"""Compare a tree's subtrees by validation error or by cost-complexity, and find its weakest link."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.ensembles.prunings import WHOLE, Prune, generate, leaf_errors, lowest
from exercises.marking import Marking, Part, follow_through, list_part
from exercises.mistakes import CHOSE_BY_TRAINING
from exercises.wording import (
    added,
    counted,
    equals,
    examples_table,
    introduction,
    listed,
    number,
    rows_text,
    tally_order,
)
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField, NumberField, NumbersField
from trees.tree import Path, Tree, leaves, walk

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


def _cut_at(params: Prune, kept: Tree) -> list[Path]:
    return [path for path, _ in leaves(kept) if path in params.grown.names]


def _figure(params: Prune, kept: Tree | None = None, caption: str = "The whole tree") -> TreeFigure:
    grown, setting = params.grown, params.setting
    cut = _cut_at(params, kept or grown.tree)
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
        f"{introduction(setting)} Each node shows the training rows that reach it, as "
        f"{tally_order(setting)}. Pruning at a node makes it a leaf, which predicts their majority class."
    ]
    given: tuple[Block, ...] = (_figure(params),)
    formula = "A subtree’s cost is its number of training errors + α × its number of leaves."
    if params.task == "validate":
        if any(params.grown.at[path].count(max(params.grown.at[path])) > 1 for path in params.grown.names):
            question[0] += " A tie goes to the class named first."
        question.append("Which subtree gets the fewest validation rows wrong? If some tie, give any of them.")
        given += (_validation_table(params),)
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
    return " ".join(f"{_titled(name)}: {text}." for name, text in zip(params.candidates, texts, strict=True))


def _titled(name: str) -> str:
    return name[0].upper() + name[1:]


def _choice_part(
    field: ChoiceField, scores: Sequence[Fraction | int], what: str, own: Sequence[Fraction], slip: Slip
) -> Part:
    """Any option with the lowest score. `own` are the student's scores."""
    names = [option.value for option in field.options]
    best = [names[place] for place in lowest(scores)]
    slips = [follow_through(name, "It ties for the lowest.") for name in best[1:]]
    if len(set(own)) > 1:
        slips += [carried(names[place], "your own numbers") for place in lowest(own)]
    working = f"The lowest {what} is {number(min(scores))}: {listed(best, 'or')}."
    return Part(field, best[0], working, [*slips, slip])


def _keep_part(params: Prune, what: str, own: Sequence[Fraction]) -> Part:
    field = ChoiceField("keep", "The subtree to keep", options_of(params.candidates))
    slip = Slip(CHOSE_BY_TRAINING.tag, WHOLE, "That has the fewest training errors.")
    # Scoring by training errors leaves nothing to choose.
    return _choice_part(
        field, _scores(params), what, () if list(own) == params.training_errors else own, slip
    )


def _validation_parts(params: Prune, answers: Answers) -> list[Part]:
    field = _by_candidate(params, "validation_errors", "The validation errors of each subtree")
    working = _each(params, [f"wrong on {rows_text(rows)}" for rows in params.wrong_rows])
    slip = Slip(TRAINING_FOR_VALIDATION.tag, params.training_errors, "Those are the training errors.")
    return [
        list_part(field, _scores(params), list(params.candidates), working, [slip]),
        _keep_part(params, "number of validation errors", answers.get(field.name, ())),
    ]


def _cost_parts(params: Prune, answers: Answers) -> list[Part]:
    names, errors, alpha = list(params.candidates), params.training_errors, params.alpha
    costs, scored = params.costs(errors), list(zip(errors, params.sizes, strict=True))
    counts = [added(leaf_errors(params.grown, tree)) for tree in params.candidates.values()]
    sums = [f"{wrong} + {number(alpha)} × {size} {equals(wrong + alpha * size)}" for wrong, size in scored]
    slips = [
        Slip(CHARGED_QUESTIONS.tag, [cost - alpha for cost in costs], "You counted questions, not leaves."),
        Slip(NO_PRICE.tag, list(map(sum, scored)), "You did not multiply the leaves by α."),
    ]
    if own := answers.get("training_errors"):
        slips.insert(0, carried(params.costs(own), "your own errors"))
    errors_field = _by_candidate(params, "training_errors", "The training errors of each subtree")
    costs_field = _by_candidate(params, "costs", "The cost of each subtree")
    return [
        list_part(errors_field, errors, names, f"Add up each leaf’s smaller count. {_each(params, counts)}"),
        list_part(costs_field, costs, names, _each(params, sums), slips),
        _keep_part(params, "cost", answers.get("costs", ())),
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
    working = f"Divide the errors added by the leaves saved. {'; '.join(sums)}."
    return [
        list_part(field, prices, names, working, slips),
        _choice_part(weakest, prices, "break-even α", answers.get(field.name, ()), strongest),
        *_cheapest_parts(params),
    ]


def _cheapest_parts(params: Prune) -> list[Part]:
    grown, alpha = params.grown, number(params.alpha)
    cheapest = grown.cheapest(params.setting, params.alpha)
    kept, cuts = leaf_errors(grown, cheapest), [grown.names[path] for path in _cut_at(params, cheapest)]
    cost, outcome = sum(kept) + params.alpha * len(kept), f"at {listed(cuts)}" if cuts else "nowhere"
    advice = "It may be pruned at several nodes, or at none. Of equals, take the smallest."
    return [
        Part(
            CountField("leaves", f"How many leaves the cheapest subtree has at α = {alpha}", help=advice),
            len(kept),
            "Work upwards, and prune wherever one leaf costs no more than what is left below it. At "
            f"α = {alpha} that is {outcome}, which keeps {counted(len(kept), 'leaf', 'leaves')}.",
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
    return Table(
        "The links compared" if params.task == "links" else "The subtrees compared",
        head,
        cells,
        tuple(lowest(scores)),
    )


def feedback(params: Prune, answers: Answers) -> tuple[Block, ...]:
    if params.task == "links":
        kept = params.grown.cheapest(params.setting, params.alpha)
        return _figure(params, kept, f"The cheapest subtree at α = {number(params.alpha)}"), _summary(params)
    name = answers.get("keep") or list(params.candidates)[lowest(_scores(params))[0]]
    whose = "Your choice" if "keep" in answers else "The subtree to keep"
    blocks = _figure(params, params.candidates[name], f"{whose}: {name}"), _summary(params)
    return (*blocks, _validation_table(params), _predictions(params)) if params.task == "validate" else blocks


def _validation_table(params: Prune) -> Table:
    return examples_table("Validation rows", params.setting, params.validation)


def _predictions(params: Prune) -> Table:
    head = (
        "Row",
        "Truth",
        *(_titled(name) for name in params.candidates),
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
    figure, summary, *tables = feedback(params, {})
    shown: dict[str, tuple[Block, ...]] = {
        "validation_errors": (_figure(params), *tables),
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
