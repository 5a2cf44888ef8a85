"""Maximum depth, minimum leaf and minimum split: which splits they allow, and which tree results."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step, Texts
from exercises.growing import growth, mistakes, scoring
from exercises.growing.decision import Decision, Rules
from exercises.growing.rows import in_order, rows_shown, settle_rows
from exercises.marking import Marking, Part, follow_through, set_part
from exercises.mistakes import MINORITY_CLASS, OTHER_DEPTH
from exercises.source import Source, first_acceptable
from exercises.wording import DEPTH_RULES, counted, introduction, letters, listed
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, ChoicesField, Option, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField
from trees.evaluation import examples_by_node
from trees.fit import fit
from trees.impurity import usual_criterion
from trees.random import pick, shuffled
from trees.setting import Example, Setting
from trees.tree import Path, Tree, depth, questions

MINIMUM_EXCLUDED = Mistake(
    "minimum-excluded",
    "Barred a size that equals the minimum",
    "A minimum is the least that will do. Exactly that many rows is enough; only fewer is barred.",
)

NO_SPLIT = "no split"
MAX_OPTIONS = 26


@dataclass(frozen=True)
class Stopping:
    """The student rules on the root's splits, or cuts back a given `tree`, or grows the `whole_tree`."""

    examples: tuple[Example, ...]
    rules: Rules
    tree: Tree | None = None
    whole_tree: bool = False
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle_rows(self, self.examples, self.rules.criterion)
        require(not self.root.pure, "the examples all have one target, so there is nothing to split")
        require(self.rules.max_depth is None or self.rules.depth_counts, "max_depth needs depth_counts")
        if self.tree:
            settle(self, self.tree, examples=self.examples)
            require(0 < len(questions(self.tree)) <= MAX_OPTIONS, f"give from 1 to {MAX_OPTIONS} questions")
            require(
                self.rules.min_leaf == 1 and not self.whole_tree, "a tree is cut by max_depth and min_split"
            )
        elif not self.whole_tree:
            require(self.rules.max_depth is None, "max_depth needs a tree, or whole_tree")
            require(len(self.root.candidates) <= MAX_OPTIONS, f"there are over {MAX_OPTIONS} splits to list")

    @cached_property
    def root(self) -> Decision:
        return Decision(self.setting, self.examples, self.rules)

    @cached_property
    def sizes(self) -> dict[Path, int]:
        assert self.tree
        return {path: len(rows) for path, rows in examples_by_node(self.tree, self.examples).items()}

    @cached_property
    def lettered(self) -> dict[Path, str]:
        assert self.tree
        paths = [path for path, _ in questions(self.tree)]
        return dict(zip(paths, letters(len(paths)), strict=True))


def generate(rng: Generator, level: int, source: Source) -> Stopping:
    def one_node(setting: Setting) -> Stopping | None:
        examples = source.examples(rng, setting, pick(rng, range(10, 15)), noise=0.3, values=4)
        free = Decision(setting, examples, Rules(usual_criterion(setting)))
        if len(free.best) != 1 or not 4 <= len(free.candidates) <= 6:
            return None
        # Usually the limit bars the best split. Now and then the node is too small to split at all.
        least = min(free.best[0].sizes) + 1 if rng.random() < 0.7 else pick(rng, (3, 4))
        enough = len(examples) + 1 if rng.random() < 0.1 else pick(rng, range(2 * least, 2 * least + 5))
        params = Stopping(examples, replace(free.rules, min_leaf=least, min_split=enough), setting=setting)
        open_splits = sum(min(split.sizes) >= least for split in free.candidates)
        fair = enough <= len(examples) or rng.random() < 0.3
        return params if fair and 2 <= open_splits < len(free.candidates) and params.root.clear else None

    def cut_back(setting: Setting) -> Stopping | None:
        examples = source.examples(rng, setting, pick(rng, range(20, 27)), noise=0.3)
        tree = fit(setting, examples, max_depth=5, max_leaves=8)
        if len(questions(tree)) < 6 or depth(tree) < 4:
            return None
        rules = Rules(usual_criterion(setting), depth(tree) - 1, depth_counts=source.depth_counts)
        loose = Stopping(examples, rules, tree, setting=setting)
        pairs = [
            (most, loose.sizes[path] + over)
            for most in (2, 3, 4)
            for path in loose.lettered
            for over in (0, 1)
        ]
        for most, enough in shuffled(rng, pairs):
            limited = replace(rules, max_depth=most, min_split=enough)
            kept, others = (
                _kept(loose, limited),
                (replace(limited, max_depth=None), replace(limited, min_split=2)),
            )
            if len(kept) > 1 and all(kept != _kept(loose, other) for other in others):
                return replace(loose, rules=limited)
        return None

    def whole_tree(setting: Setting) -> Stopping | None:
        examples = source.examples(rng, setting, 11 if setting.classes else 8, noise=0.3, values=4)
        for least in shuffled(rng, (2, 3)):
            enough = 2 * least + pick(rng, (1, 2))
            rules = Rules(usual_criterion(setting), 2, least, enough, source.depth_counts)
            root = Decision(setting, examples, rules)
            steps = growth.splitting_nodes(root)
            if len(steps) > 1 and any(node.best_is_barred for node in steps) and all(n.clear for n in steps):
                return Stopping(
                    in_order(setting, examples), rules, None, True, growth.with_half_steps(setting)
                )
        return None

    attempt, task = (one_node, cut_back, whole_tree)[level - 1], source.own_task or "class"
    return first_acceptable(
        lambda: attempt(source.setting(rng, task, classes=3 if level == 2 else 2)),
        "features with several values, and targets mixed enough for the limits to matter",
    )


def _limits(rules: Rules) -> str:
    stated = []
    if rules.max_depth and rules.depth_counts:
        stated.append(f"The maximum depth is {rules.max_depth + (rules.depth_counts == 'nodes')}.")
        stated.append(DEPTH_RULES[rules.depth_counts])
    if rules.min_leaf > 1:
        stated.append(f"The minimum leaf size (min_samples_leaf) is {rules.min_leaf}.")
    if rules.min_split > 2:
        stated.append(f"The minimum split size (min_samples_split) is {rules.min_split}.")
    return " ".join(stated) or "No limit is set."


def _node_parts(params: Stopping, answers: Answers) -> list[Part]:
    node, rules, size = params.root, params.rules, len(params.examples)
    splits = dict(zip(letters(len(node.candidates)), node.candidates, strict=True))
    options = tuple(Option(letter, node.text(split)) for letter, split in splits.items())

    def allowed(min_leaf: int, min_split: int) -> frozenset[str]:
        return frozenset(
            k for k, split in splits.items() if min(split.sizes) >= min_leaf and size >= min_split
        )

    def lowest(among: Iterable[str]) -> list[str]:
        scores = {letter: splits[letter].score for letter in sorted(among)}
        return [letter for letter, score in scores.items() if score == min(scores.values())]

    key, own = allowed(rules.min_leaf, rules.min_split), answers.get("allowed")
    working = node.verdict
    if not node.too_small:
        working = (
            f"The node’s {size} rows meet the minimum split size. A split must also leave "
            f"{rules.min_leaf} or more on each side, which allows "
            f"{listed(f'“{node.text(split)}”' for split in node.allowed)}."
        )
    slips = [
        Slip(
            mistakes.LEAF_FOR_SPLIT.tag,
            allowed(rules.min_split, rules.min_leaf),
            "You swapped the two limits.",
        ),
        Slip(mistakes.LEAF_FOR_SPLIT.tag, allowed(1, rules.min_leaf), "The leaf size applies to each side."),
        Slip(
            MINIMUM_EXCLUDED.tag,
            allowed(rules.min_leaf + 1, rules.min_split),
            "The minimum itself is enough.",
        ),
        Slip(mistakes.BROKE_LIMIT.tag, allowed(rules.min_leaf, 0), "The whole node is too small."),
    ]
    made, *ties = [letter for letter, split in splits.items() if split in node.best] or [NO_SPLIT]
    choices = [follow_through(letter, "Yours is one of the best.") for letter in ties]
    if own and 1 < len(own) < len(splits):
        choices += [carried(letter, "the splits that you allowed") for letter in lowest(own)]
    choices += [Slip(mistakes.BROKE_LIMIT.tag, k, "That split is barred.") for k in splits if k not in key]
    if node.best_is_barred:
        choices.append(Slip(mistakes.STOPPED_AT_BARRED.tag, NO_SPLIT, "Other splits are still allowed."))
    return [
        set_part(ChoicesField("allowed", "The splits that are allowed", options), key, working, slips),
        Part(
            ChoiceField("made", "The split that is made", (*options, Option(NO_SPLIT))),
            made,
            node.verdict,
            choices,
        ),
    ]


def _kept(params: Stopping, rules: Rules) -> frozenset[str]:
    """The letters of the given tree's questions that survive the rules."""
    kept: dict[Path, str] = {}
    for path, letter in params.lettered.items():
        shallow = rules.max_depth is None or len(path) < rules.max_depth
        sides = min(params.sizes[(*path, "yes")], params.sizes[(*path, "no")])
        roomy = params.sizes[path] >= rules.min_split and sides >= rules.min_leaf
        if shallow and roomy and (not path or path[:-1] in kept):
            kept[path] = letter
    return frozenset(kept.values())


def _cutting_parts(params: Stopping, answers: Answers) -> list[Part]:
    rules, key = params.rules, _kept(params, params.rules)
    reasons = [
        f"{letter} holds only {counted(params.sizes[path], 'row')}"
        if params.sizes[path] < rules.min_split
        else f"{letter} would put leaves too deep"
        for path, letter in params.lettered.items()
        if letter not in key and (not path or params.lettered[path[:-1]] in key)
    ]
    gone = f"{listed(reasons)}. Such a node becomes a leaf, and all below it goes. " if reasons else ""
    working = f"{gone}What stays is {listed(sorted(key))}."
    other_depth = rules.max_depth and rules.max_depth + (1 if rules.depth_counts == "nodes" else -1)
    slips = [
        Slip(mistake.tag, _kept(params, wrong), message)
        for mistake, wrong, message in (
            (
                MINIMUM_EXCLUDED,
                replace(rules, min_split=rules.min_split + 1),
                "The minimum itself is enough.",
            ),
            (OTHER_DEPTH, replace(rules, max_depth=other_depth or None), "You counted depth the other way."),
            (
                mistakes.LEAF_FOR_SPLIT,
                replace(rules, min_leaf=rules.min_split),
                "You held each side to the minimum.",
            ),
        )
    ]
    own = answers.get("kept")
    followed = [carried(len(own) + 1, "the questions that you kept")] if own else []
    options = options_of(params.lettered.values())
    return [
        set_part(ChoicesField("kept", "The questions that stay", options, weight=3), key, working, slips),
        Part(
            CountField("leaves", "The leaves that the tree then has"),
            len(key) + 1,
            f"A tree of {counted(len(key), 'question')} has {counted(len(key) + 1, 'leaf', 'leaves')}.",
            followed,
        ),
    ]


def parts(params: Stopping, answers: Answers) -> list[Part]:
    if params.whole_tree:
        return [growth.tree_part(params.root)]
    return (_cutting_parts if params.tree else _node_parts)(params, answers)


def wrong_answers(params: Stopping) -> dict[str, Texts]:
    return growth.wrong_trees(params.root) if params.whole_tree else MARKING.wrong_answers(params)


def _figure(params: Stopping, solved: bool, ticked: frozenset[str] | None = None) -> Block:
    """Once it is `solved`, it shows where the student's `ticked` options differ."""
    if params.tree:
        kept = _kept(params, params.rules)
        notes = {path: counted(size, "row") for path, size in params.sizes.items()}
        for path, letter in params.lettered.items():
            if ticked is not None and letter in ticked ^ kept:
                notes[path] += "\nyou cut it" if letter in kept else "\nyou kept it"
        cut = [path for path, letter in params.lettered.items() if solved and letter not in kept]
        return TreeFigure(
            params.tree,
            params.setting,
            caption="The marked nodes become leaves" if solved else "The tree, with its training rows",
            letters=params.lettered,
            notes=notes,
            marked=[path for path in cut if path[:-1] not in cut or not path],
            faded=cut,
            input="" if solved else "kept",
        )
    node = params.root
    head: tuple[str, ...] = (
        "Split",
        "Yes rows",
        "No rows",
        scoring.capital(scoring.SCORE_NAMES[params.rules.criterion]),
    )
    rows = tuple(
        (node.text(split), *map(str, split.sizes), scoring.shown(node.measure(split), node.places))
        for split in node.candidates
    )
    if ticked is not None:
        head += ("Ticked",)
        said = ("yes" if letter in ticked else "no" for letter in letters(len(rows)))
        rows = tuple((*row, verdict) for row, verdict in zip(rows, said, strict=True))
    marked = tuple(place for place, split in enumerate(node.candidates) if solved and split in node.allowed)
    return Table("The allowed splits are marked" if solved else "Every candidate split", head, rows, marked)


def prompt(params: Stopping) -> Prompt:
    setting, rules = params.setting, params.rules
    goal = f"{'highest' if rules.criterion == 'entropy' else 'lowest'} {scoring.SCORE_NAMES[rules.criterion]}"
    if params.whole_tree:
        question = (
            f"{introduction(setting, 'You will grow a tree that predicts')} At each node that is not pure, "
            f"take the split with the {goal} that the limits allow; if several tie, take any.",
            _limits(rules),
            f"{scoring.conventions(rules.criterion)} Each step is marked against your own earlier splits.",
        )
        field = growth.tree_field(setting, params.root.places)
        return Prompt(question, rows_shown(setting, params.examples, fills=field.name), (field,))
    if params.tree:
        situation = f"{introduction(setting)} It grew too large, so it is to be cut back to obey two limits."
        task = "Which questions stay, and how many leaves does the tree then have?"
    else:
        situation = (
            f"{introduction(setting, 'A tree is being grown to predict')} One node holds "
            f"{len(params.examples)} training rows. The tree prefers the split with the {goal}, "
            "but must obey two limits."
        )
        task = "Which splits do the limits allow, and which is made?"
    fields = tuple(part.field for part in parts(params, {}))
    return Prompt((situation, _limits(rules), task), (_figure(params, solved=False),), fields)


def feedback(params: Stopping, answers: Answers) -> tuple[Block, ...]:
    if not params.whole_tree:
        return (_figure(params, True, answers.get("kept" if params.tree else "allowed")),)
    if "tree" in answers:
        return growth.own_tree_shown(params.root, answers["tree"])
    return growth.tree_shown(params.root, growth.grown(params.root), "The finished tree")


def hints(params: Stopping) -> tuple[str, ...]:
    split_size = "The minimum split size is about a node before it is split: has it at least that many rows?"
    if params.tree:
        return (
            "Work down from the root. When a node may not be split, it becomes a leaf and all below it goes.",
            split_size,
            "If a question stays, how deep are the two nodes under it? They must not pass the maximum depth.",
        )
    return (
        split_size,
        "The minimum leaf size is about what a split makes: has each side at least that many rows?",
        "Strike out the barred splits first. Only those that are left need to be compared.",
    )


def solution(params: Stopping) -> tuple[Step, ...]:
    if params.whole_tree:
        return growth.growing_steps(params.root)
    first, second = parts(params, {})
    last = second.working if second.working != first.working else "No split is allowed, so none is made."
    return Step(first.working, (_figure(params, solved=True),)), Step(last)


MARKING = Marking(parts)
KIND = Kind(
    name="stopping",
    title="When to stop",
    topic="growing",
    position=5,
    summary="Apply maximum depth, minimum leaf size and minimum split size to a growing tree.",
    levels=(
        "Which of one node’s splits are allowed, and which is made",
        "Cut a grown tree back to a depth and a split size",
        "Grow a tree under all three limits",
    ),
    needs=("grow", "leaf-count"),
    own_data=True,
    mistakes=(
        mistakes.LEAF_FOR_SPLIT,
        mistakes.STOPPED_AT_BARRED,
        mistakes.BROKE_LIMIT,
        MINIMUM_EXCLUDED,
        OTHER_DEPTH,
        mistakes.STOPPED_TOO_SOON,
        mistakes.SPLIT_PURE,
        mistakes.NEVER_REUSES,
        mistakes.WORST_SPLIT,
        mistakes.CUT_AT_MEAN,
        mistakes.UNWEIGHTED,
        MINORITY_CLASS,
    ),
    params=Stopping,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
