"""For checking the keys of dealt exercises without the engine."""

from exercises.exercise import deal


def dealt(name, level, count=20):
    """The parameters and the key of so many variants."""
    exercises = (deal(name, level, seed) for seed in range(count))
    return [(exercise.params, exercise.key()) for exercise in exercises]


def numbers(text):
    return [float(item) for item in text.split(", ")]


def says(tree, point):
    while hasattr(tree, "threshold"):
        tree = tree.no if point[tree.feature] > tree.threshold else tree.yes
    return tree.value


def credits(exercise, **texts):
    """The credit that each of these typed answers earns."""
    reading = exercise.read(texts)
    assert not reading.problems
    return {name: mark.credit for name, mark in exercise.grade(reading).marks.items() if name in texts}
