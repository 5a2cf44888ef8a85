"""A tree as a series of decisions, each marked on the rows that the tree's own earlier splits send to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exercises.contract import Step, Texts
from exercises.growing import scoring
from exercises.growing.decision import Decision
from exercises.growing.rows import fits_a_plane, rows_table
from exercises.marking import Part
from exercises.mistakes import MINORITY_CLASS
from exercises.wording import counted, number, path_text
from figures.blocks import Block
from figures.overlays import Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders.field import Mark
from graders.split import Question, SplitField
from graders.tree import TreeField
from trees.exact import is_exact
from trees.prediction import best_leaf, majority
from trees.setting import Setting
from trees.tree import Leaf, Node, Path, Tree, replaced

ALL_RIGHT = "Every split is a best one for its node, and every leaf is right."


@dataclass(frozen=True, slots=True)
class Visit:
    path: Path
    node: Tree
    decision: Decision

    @property
    def question(self) -> Question | None:
        return Question(self.node.feature, self.node.threshold) if isinstance(self.node, Node) else None

    @property
    def weight(self) -> int:
        """A question is as much work as it has rows, so the early ones count most."""
        return len(self.decision.examples) if self.question else 1

    @property
    def splits_rightly(self) -> bool:
        """Whether it takes a best split, or stops where it should."""
        if self.question is None:
            return not self.decision.best
        return self.decision.same_as(self.question) in self.decision.best


def grown(decision: Decision) -> Tree:
    """The tree from here down, taking the first of any tied splits."""
    return grown_after(decision, decision.key)


def grown_after(decision: Decision, question: Question | None) -> Tree:
    if question is None:
        return best_leaf(decision.setting, decision.examples)
    return Node(question.feature, question.threshold, *map(grown, decision.sides(question)))


def splitting_nodes(decision: Decision) -> list[Decision]:
    """The nodes at which `grown` asks a question."""
    below = decision.sides(decision.best[0]) if decision.best else []
    return [decision, *(node for side in below for node in splitting_nodes(side))] if below else []


def visits(decision: Decision, tree: Tree, path: Path = ()) -> Iterator[Visit]:
    """Parents first. There is nothing to mark below a question that leaves one side empty."""
    visit = Visit(path, tree, decision)
    yield visit
    if isinstance(tree, Node) and (split := decision.same_as(visit.question)):
        yes, no = decision.sides(split)
        yield from visits(yes, tree.yes, (*path, "yes"))
        yield from visits(no, tree.no, (*path, "no"))


def with_half_steps(setting: Setting) -> Setting:
    """So that a cut tapped on the plane can fall between two neighbouring values."""
    halved = tuple(f if f.category else replace(f, step=f.step / 2) for f in setting.features)
    return replace(setting, features=halved)


def _place(setting: Setting, tree: Tree, path: Path) -> str:
    return f"After {path_text(setting, tree, path)}" if path else "At the root"


def _fault(visit: Visit) -> Mark | None:
    decision, setting = visit.decision, visit.decision.setting
    if not visit.splits_rightly:
        return decision.part(SplitField("", "", setting.features)).mark(visit.question)
    if isinstance(visit.node, Node):
        return None
    value, right = visit.node.value, best_leaf(setting, decision.examples)
    if not setting.classes:
        close = is_exact(value) and abs(visit.node.number - right.number) <= Fraction(
            1, 2 * 10**decision.places
        )
        return (
            None
            if close
            else Mark(Fraction(0), f"The leaf’s mean is {number(right.number, decision.places)}.")
        )
    labels = [row.target for row in decision.examples]
    if value in majority(labels):
        return None
    held = scoring.mix(setting, scoring.counts_of(setting, decision.examples))
    rarest = labels.count(value) == min(map(labels.count, setting.classes))
    tag = MINORITY_CLASS.tag if rarest else None
    return Mark(Fraction(0), f"The leaf holds {held}, so it predicts {right.value}.", tag)


def mark_tree(root: Decision, tree: Tree) -> Mark:
    """Credit for each right question, and for each right leaf that hangs from one."""
    marked = [(visit, _fault(visit)) for visit in visits(root, tree)]
    faults = [(visit, fault) for visit, fault in marked if fault]
    if not faults:
        return Mark(Fraction(1), ALL_RIGHT)
    right = {visit.path: visit for visit, fault in marked if not fault}
    earned = sum(visit.weight for visit in right.values() if visit.question or visit.path[:-1] in right)
    possible = max(sum(visit.weight for visit in visits(root, each)) for each in (tree, grown(root)))
    visit, fault = faults[0]
    message = f"{_place(root.setting, tree, visit.path)}: {fault.message[0].lower()}{fault.message[1:]}"
    if len(faults) > 1:
        message += f" Your tree marks {counted(len(faults) - 1, 'more node')} to look at again."
    if any(path[: len(visit.path)] == visit.path and later.question for path, later in right.items()):
        message += " Later splits that are best for your own earlier ones earn their credit."
    return Mark(Fraction(earned, possible), message, fault.tag)


def tree_field(setting: Setting, places: int) -> TreeField:
    if setting.classes:
        leaf = "Each leaf predicts its majority, or either class in a tie. Two sides may predict the same."
    else:
        leaf = f"Each leaf predicts its mean, to {places} decimal places."
    return TreeField("tree", "Your tree", setting, help=leaf)


class _GrownPart(Part):
    """A tree that merely predicts as the key does may have been grown wrongly, so every tree is judged."""

    def mark(self, value: Tree) -> Mark:
        assert self.judge
        return self.judge(value)


def tree_part(root: Decision) -> Part:
    field = tree_field(root.setting, root.places)
    return _GrownPart(field, grown(root), ALL_RIGHT, judge=lambda tree: mark_tree(root, tree))


def wrong_trees(root: Decision) -> dict[str, Texts]:
    """For each tag, the right tree with that one mistake made in it."""
    key, field = grown(root), tree_field(root.setting, root.places)
    found: dict[str, Texts] = {}
    for visit in visits(root, key):
        branches = [grown_after(visit.decision, slip.value) for slip in visit.decision.slips() if slip.tag]
        if isinstance(visit.node, Leaf):
            branches += map(Leaf, root.setting.classes)
        for branch in branches:
            tree = replaced(key, visit.path, branch)
            if tag := mark_tree(root, tree).tag:
                found.setdefault(tag, {field.name: field.write(tree)})
    return found


def _note(decision: Decision) -> str:
    if decision.setting.classes:
        return " : ".join(map(str, scoring.counts_of(decision.setting, decision.examples)))
    return counted(len(decision.examples), "row")


def tree_shown(root: Decision, tree: Tree, caption: str, spots: Sequence[Spot] = ()) -> tuple[Block, ...]:
    """The tree with what each node holds, its wrong steps marked, and the rows."""
    setting, seen = root.setting, list(visits(root, tree))
    wrong = {visit.path for visit in seen if _fault(visit)}
    caption += ", with each wrong step marked" if wrong else ""
    caption += f". Counts are {' : '.join(setting.classes)}" if setting.classes else ""
    notes = {visit.path: _note(visit.decision) for visit in seen}
    figure = TreeFigure(
        tree, setting, caption=caption, notes=notes, marked=wrong, places=root.places, linked=True
    )
    if not fits_a_plane(setting, root.examples):
        return figure, rows_table(setting, root.examples)
    return figure, PlaneFigure(
        setting, caption="Its cuts", tree=tree, examples=root.examples, spots=spots, linked=True
    )


def own_tree_shown(root: Decision, tree: Tree, spots: Sequence[Spot] = ()) -> tuple[Block, ...]:
    """The student's tree, and the candidates at the first node where it goes astray."""
    astray = next((visit for visit in visits(root, tree) if not visit.splits_rightly), None)
    if astray is None or not astray.decision.best:
        return tree_shown(root, tree, "Your tree", spots)
    caption = f"{_place(root.setting, tree, astray.path)}, with the best marked"
    return *tree_shown(root, tree, "Your tree", spots), astray.decision.table(caption)


def _so_far(root: Decision, tree: Tree, seen: Sequence[Visit], done: int) -> tuple[Block, ...]:
    """The tree after so many visits, with the latest marked and its rows picked out."""
    here, waiting = seen[done - 1], seen[done:]
    for visit in reversed(waiting):
        tree = replaced(tree, visit.path, best_leaf(root.setting, visit.decision.examples))
    figure = TreeFigure(
        tree,
        root.setting,
        caption="The tree so far",
        notes={visit.path: _note(visit.decision) for visit in seen},
        hidden={visit.path for visit in waiting},
        marked={here.path},
        places=root.places,
    )
    if not fits_a_plane(root.setting, root.examples):
        return (figure,)
    others = [place for place, row in enumerate(root.examples) if row not in here.decision.examples]
    return figure, PlaneFigure(
        root.setting,
        caption="This node’s rows",
        tree=tree,
        shaded=False,
        examples=root.examples,
        dimmed=others,
    )


def growing_steps(root: Decision) -> tuple[Step, ...]:
    tree, steps = grown(root), []
    seen = list(visits(root, tree))
    for done, visit in enumerate(seen, 1):
        decision, shown = visit.decision, _so_far(root, tree, seen, done)
        text = f"{_place(root.setting, tree, visit.path)}. {decision.verdict}"
        if isinstance(visit.node, Leaf):
            value = visit.node.value if root.setting.classes else number(visit.node.number, root.places)
            steps.append(Step(f"{text} It predicts {value}.", shown))
        else:
            steps.append(Step(text, (*shown, decision.table())))
    return *steps, Step("That completes the tree.", tree_shown(root, tree, "The finished tree"))
