"""Where a variant's material comes from: built-in settings, or a teacher's own data or tree."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace

from numpy.random import Generator

from exercises.sampling import coarsened, drawn_classes, drawn_features, sampled_examples
from exercises.settings import SCENES, built_in_landscape, plain_setting
from trees.columns import Columns
from trees.inference import infer_setting
from trees.landscape import Landscape
from trees.random import NoRoom, pick, random_point, random_points, random_questions
from trees.setting import Dataset, Example, Setting, Task
from trees.tree import DepthCounts, Tree, walk

_PREDICTS = {"class": "a class", "number": "a number"}
_PLAIN_SHARE = 0.25
_TYPICAL_ROWS = 16
_TREES_TO_COMPARE = 5
_SLIGHT_STRAIN = 0.1
_PICKS_FROM_DATA, _TRIES_A_PICK = 8, 50
_most_tries: ContextVar[int | None] = ContextVar("most_tries", default=None)


class Unsuitable(Exception):
    """The teacher's data or tree cannot support a kind. The message says why."""


def first_acceptable[Variant](
    attempt: Callable[[], Variant | None], wanted: str, tries: int = 300
) -> Variant:
    """The first attempt that gives a variant. `wanted` describes one, as in "a clear majority"."""
    for _ in range(_most_tries.get() or tries):
        if (variant := attempt()) is not None:
            return variant
    raise Unsuitable(f"This kind needs {wanted}, and no sample gave that.")


@dataclass(frozen=True, slots=True)
class Source:
    depth_counts: DepthCounts = "questions"
    dataset: Dataset | None = None
    tree: Tree | None = None

    def __post_init__(self) -> None:
        if self.dataset:
            by_column = Columns.of(self.dataset.setting, self.dataset.examples)
            object.__setattr__(self, "dataset", replace(self.dataset, examples=by_column))

    def variant[Variant](self, generate: Callable[[Source], Variant]) -> Variant:
        """What a kind's generator makes of this source.

        Each call of it picks features and classes from a teacher's data. Some picks suit no variant, so
        several get a few tries each.
        """
        if self.dataset is None:
            return generate(self)
        usual = _most_tries.set(_TRIES_A_PICK)
        try:
            for _ in range(_PICKS_FROM_DATA - 1):
                with suppress(Unsuitable):
                    return generate(self)
            return generate(self)
        finally:
            _most_tries.reset(usual)

    @property
    def own_task(self) -> Task | None:
        """What the teacher's data or tree predicts, if there is one."""
        if self.tree is not None:
            return infer_setting(self.tree).task
        return self.dataset.setting.task if self.dataset else None

    def setting(
        self,
        rng: Generator,
        task: Task | None = None,
        features: int = 2,
        classes: int = 2,
        plain: bool | None = None,
        plane: bool = False,
    ) -> Setting:
        """A setting for the task, or for either. `plain` asks for, or rules out, x1 and x2.

        A teacher's data may give fewer classes than asked. With their data or tree,
        the number of features may differ too.
        With `plane` there are exactly `features` features, and all are measurements.
        """
        if self.tree is not None:
            return _checked(infer_setting(self.tree), "tree", task, features if plane else None)
        if self.dataset:
            own = self.dataset.setting
            usable = [feature for feature in own.features if not (plane and feature.category)]
            chosen = drawn_features(rng, self.dataset, usable, features)
            own = replace(own, features=chosen, classes=drawn_classes(rng, self.dataset, chosen, classes))
            return _checked(own, "data", task, features if plane else None)
        tasks: tuple[Task, ...] = ("class", "number")
        task = task or pick(rng, tasks)
        named = [
            scene.setting
            for scene in SCENES
            if scene.setting.task == task
            and len(scene.setting.features) >= features
            and (task == "number" or len(scene.setting.classes) >= classes)
        ]
        if not named or (rng.random() < _PLAIN_SHARE if plain is None else plain):
            return plain_setting(task, features, classes)
        whole = pick(rng, named)
        return replace(whole, features=whole.features[:features], classes=whole.classes[:classes])

    def examples(
        self, rng: Generator, setting: Setting, count: int, noise: float = 0.12, values: int | None = None
    ) -> tuple[Example, ...]:
        """Rows in random order, with targets fit for work by hand. `noise` blurs invented targets.

        Their points differ unless there are too few to be had. Draw training and test rows in one call,
        since a plain setting gets a new truth each time. With `values`, each feature takes about that many
        different values, which keeps down the number of splits to try.
        """
        if self.dataset and self.tree is None:
            rows = sampled_examples(
                rng, self.dataset, coarsened(setting, values) if values else setting, count
            )
            if len(rows) < count:
                raise Unsuitable(f"This kind needs at least {count} rows, and the data gives {len(rows)}.")
            return rows
        try:
            points = random_points(rng, setting, count, values)
        except NoRoom as problem:
            raise Unsuitable(f"This kind cannot be dealt: {problem}.") from problem
        return self._landscape(rng, setting).examples(rng, points, noise)

    def random_tree(
        self, rng: Generator, setting: Setting, leaves: int, depth: int | None = None, between: bool = False
    ) -> Tree:
        """The teacher's tree as it is, or else `random_questions` with leaves that suit the setting."""
        if self.tree is not None:
            return self.tree
        landscape = self._landscape(rng, setting)
        drawn = []
        for _ in range(_TREES_TO_COMPARE):
            try:
                tree = landscape.labelled(rng, random_questions(rng, setting, leaves, depth, between))
            except NoRoom as problem:
                raise Unsuitable(f"This kind cannot be dealt: {problem}.") from problem
            # Sibling leaves must differ, which puts a desert in the rain if their question is a poor one.
            if not setting.classes or (strain := landscape.strain(tree)) < _SLIGHT_STRAIN:
                return tree
            drawn.append((strain, tree))
        return min(drawn, key=lambda pair: pair[0])[1]

    def _landscape(self, rng: Generator, setting: Setting) -> Landscape:
        if self.tree is not None:
            points = [random_point(rng, setting) for _ in range(_TYPICAL_ROWS)]
            return Landscape(setting, [Example(point, walk(self.tree, point)[1].value) for point in points])
        if self.dataset:
            return Landscape(setting, sampled_examples(rng, self.dataset, setting, _TYPICAL_ROWS))
        return built_in_landscape(rng, setting)


def _checked(setting: Setting, what: str, task: Task | None, features: int | None) -> Setting:
    if task and setting.task != task:
        raise Unsuitable(
            f"This kind predicts {_PREDICTS[task]}, and the {what} predicts {_PREDICTS[setting.task]}."
        )
    if features and len(setting.features) != features:
        raise Unsuitable(
            f"This kind draws {features} numeric feature{'s' * (features > 1)}, "
            f"and the {what} has {len(setting.features)}."
        )
    return setting
