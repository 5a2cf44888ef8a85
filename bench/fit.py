"""Times `fit` against scikit-learn, in CPU seconds: `python bench/fit.py`.

Targets: 10,000 rows by 10 features to depth 5 within 3 times scikit-learn, and ten times the rows within
about 15 times the time. Both libraries start from data in memory, in their own form.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from exercises.settings import plain_setting
from exercises.source import Source
from trees.columns import Column, Columns, Labels
from trees.fit import fit
from trees.impurity import Criterion

FEATURES, DEPTH, SCALE = 10, 5, 10_000
CRITERIA: tuple[Criterion, ...] = ("gini", "entropy", "rss")


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def column(whole: np.ndarray) -> Column:
    values, codes = np.unique(whole, return_inverse=True)
    return Column(codes.astype(np.int32), values, SCALE)


def both_times(rows: int, criterion: Criterion) -> tuple[float, float]:
    rng = np.random.default_rng(0)
    x = rng.integers(0, 100 * SCALE, (rows, FEATURES))
    y = x[:, :4].sum(axis=1) + rng.integers(0, 100 * SCALE, rows)
    setting = plain_setting("number" if criterion == "rss" else "class", FEATURES, 3)
    features = {feature.name: column(x[:, place]) for place, feature in enumerate(setting.features)}
    if criterion == "rss":
        data, model = Columns(features, column(y)), DecisionTreeRegressor(max_depth=DEPTH)
    else:
        y = np.digitize(y, np.quantile(y, [1 / 3, 2 / 3]))
        data = Columns(features, Labels(y, setting.classes))
        model = DecisionTreeClassifier(criterion=criterion, max_depth=DEPTH)
    return seconds(partial(fit, setting, data, criterion, max_depth=DEPTH)), seconds(partial(model.fit, x, y))


def main() -> None:
    for criterion in CRITERIA:
        (small, theirs), (large, _) = both_times(10_000, criterion), both_times(100_000, criterion)
        print(
            f"{criterion:8}10,000 rows: {small * 1000:.0f} ms, {small / theirs:.2f} times scikit-learn; "
            f"100,000 rows: {large * 1000:.0f} ms, {large / small:.1f} times 10,000"
        )
    setting = plain_setting("class")
    samples = [Source().examples(np.random.default_rng(seed), setting, 12) for seed in range(1000)]
    print(f"12 points, grown fully: {seconds(lambda: [fit(setting, rows) for rows in samples]):.2f} ms")


if __name__ == "__main__":
    main()
