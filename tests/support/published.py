"""The worked examples that courses use, and a way to write small data sets in a test."""

from fractions import Fraction

from trees.inference import infer_setting
from trees.setting import Example


def data(names, rows, task):
    """A setting and its examples. Each row ends with its target."""
    examples = tuple(
        Example({name: Fraction(str(x)) for name, x in zip(names, row[:-1], strict=True)}, str(row[-1]))
        for row in rows
    )
    return infer_setting(examples=examples, task=task), examples


TWELVE_POINTS = data(
    ["x1", "x2"],
    [(*point, 0) for point in [(1, 1), (2, 1), (1, 2), (2, 3), (3, 2), (5, 5)]]
    + [(*point, 1) for point in [(4, 1), (5, 2), (5, 3), (4, 4), (2, 5), (6, 5)]],
    "class",
)
EIGHT_POINTS = data(["x"], enumerate([1, 2, 2, 4, 6, 7, 7, 9], 1), "number")

# Tan, Steinbach and Kumar, Introduction to Data Mining.
INCOME = data(
    ["income"], zip([60, 70, 75, 85, 90, 95, 100, 120, 125, 220], "0001110000", strict=True), "class"
)

# Mitchell, Machine Learning.
PLAY_TENNIS_HEAD = ("Outlook", "Temperature", "Humidity", "Wind", "Play")
PLAY_TENNIS = tuple(
    tuple(line.split())
    for line in """\
Sunny Hot High Weak No
Sunny Hot High Strong No
Overcast Hot High Weak Yes
Rain Mild High Weak Yes
Rain Cool Normal Weak Yes
Rain Cool Normal Strong No
Overcast Cool Normal Strong Yes
Sunny Mild High Weak No
Sunny Cool Normal Weak Yes
Rain Mild Normal Weak Yes
Sunny Mild Normal Strong Yes
Overcast Mild High Strong Yes
Overcast Hot Normal Weak Yes
Rain Mild High Strong No""".splitlines()
)
