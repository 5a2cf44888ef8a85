from exercises.exercise import deal, load


def marks(exercise, texts):
    return exercise.grade(exercise.read(texts)).marks


def test_the_students_working_is_kept_apart_from_the_solutions():
    mark = marks(load("leaf-mean", {"targets": ["3", "5", "10"]}), {"mean": "5", "error": "29"})["error"]
    own, solution = mark.message.split("the solution says:")
    assert mark.credit == 1
    assert "from 5 add up to 4 + 0 + 25 = 29" in own
    assert "from 6 add up to 9 + 1 + 16 = 26" in solution


def test_ticking_every_option_earns_nothing():
    for kind, level in (("parts", 1), ("parts", 2), ("slanted", 1), ("cover", 2), ("stopping", 2)):
        exercise = deal(kind, level, 1)
        fields = [field for field in exercise.prompt.fields if field.type == "choices"]
        texts = {field.name: ", ".join(option.text for option in field.options) for field in fields}
        assert texts and not any(mark.credit for mark in marks(exercise, texts).values())
