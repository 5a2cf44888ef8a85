"""What holds for every kind at every level. LEAFWALK_TEST_SEEDS sets how many variants are tried."""

import json
import os
import re
from collections import Counter
from functools import cache
from itertools import combinations, islice
from random import Random
from xml.etree import ElementTree

import pytest

from exercises.contract import LEVELS
from exercises.exercise import deal, load
from exercises.plain_text import block_text
from exercises.registry import kinds, mistakes
from exercises.source import Source
from figures.blocks import Figure, Table

SEEDS = int(os.environ.get("LEAFWALK_TEST_SEEDS", "30"))
THOROUGH = max(3, SEEDS // 200)
"""How many of the variants go through the slower checks."""
JUNK = ["@@@", "I do not know", "1 or 2 or", "((", "<script>", "\x00\ud800", "9" * 5_000]
HUGE = "9" * 25

every_kind = pytest.mark.parametrize("name", kinds())
every_level = pytest.mark.parametrize(
    ("name", "level"), [(name, level) for name in kinds() for level in LEVELS]
)


@cache
def variants(name, level):
    return [deal(name, level, seed) for seed in range(SEEDS)]


def graded(exercise, texts):
    reading = exercise.read(texts)
    assert not reading.problems, texts
    return exercise.grade(reading)


def draw(blocks):
    for block in blocks:
        if isinstance(block, Figure):
            svg = ElementTree.fromstring(block.svg())
            assert svg.tag.endswith("svg") and len(svg) and block.caption and block.equivalent()
        if isinstance(block, Table):
            assert block.rows and all(len(row) == len(block.head) for row in block.rows)
        assert not re.search(r"Fraction\(|\bNone\b(?! of)|\bnan\b", block_text(block))


def odd_texts(field):
    """Texts that no sensible student types, of which the field may read some."""
    texts = ["0", "1", "-1", "1/3", "0.000001", HUGE, f"-{HUGE}", "none", "everywhere", "yes", "no " * 30]
    texts += [", ".join([one] * count) for one in ("0", "1", HUGE) for count in range(2, 9)]
    options = [option.text for option in getattr(field, "options", ())]
    texts += [*options, ", ".join(options)]
    texts += [", ".join([option] * len(getattr(field, "items", "a"))) for option in options]
    setting = getattr(field, "setting", None)
    features = [feature.name for feature in getattr(setting or field, "features", ())]
    for at in (HUGE, f"-{HUGE}", "1/3"):
        texts.append(", ".join(f"{name} = {at}" for name in features))
        for name in features:
            texts += [f"{name} <= {at}", f"{name} = {at}", f"{name} > {at} and {name} <= {at}"]
            for one, other in combinations(setting.classes if setting else (), 2):
                texts += [one, f"if {name} <= {at} then (if {name} <= 0 then {one} else {other}) else {one}"]
    return texts


@every_level
def test_parameters_survive_json(name, level):
    for exercise in variants(name, level):
        assert load(name, json.loads(json.dumps(exercise.to_json()))).params == exercise.params


@every_level
def test_a_seed_always_deals_the_same_variant(name, level):
    assert deal(name, level, 1).params == variants(name, level)[1].params


@every_level
def test_generation_ends_for_long_seeds_either_depth_and_a_mistake_that_never_shows(name, level):
    for seed in (2**63 - 1, 2**128):
        exercise = deal(name, level, seed, Source("nodes"), expose=["no-such-mistake"], tries=2)
        assert graded(exercise, exercise.key()).credit == 1


@every_level
def test_the_key_earns_full_credit_and_no_tag(name, level):
    for exercise in variants(name, level):
        grade = graded(exercise, exercise.key())
        assert grade.credit == 1, exercise.to_json()
        assert list(exercise.key()) == list(grade.marks)
        assert all(mark.tag is None and mark.message for mark in grade.marks.values())


@every_level
def test_each_wrong_answer_earns_its_tag(name, level):
    declared = {mistake.tag for mistake in kinds()[name].mistakes}
    for exercise in variants(name, level):
        for tag, texts in exercise.wrong_answers().items():
            grade = graded(exercise, texts)
            tags = {mark.tag for mark in grade.marks.values()} - {None}
            assert tag in tags <= declared and 0 <= grade.credit < 1, (tag, texts, exercise.to_json())


@every_kind
def test_every_declared_mistake_shows_on_some_variant(name):
    unseen = {mistake.tag for mistake in kinds()[name].mistakes}
    assert unseen
    for seed in range(200):
        for level in LEVELS:
            exercise = variants(name, level)[seed] if seed < SEEDS else deal(name, level, seed)
            unseen -= exercise.wrong_answers().keys()
        if not unseen:
            break
    assert not unseen


@every_kind
def test_a_tag_means_the_same_mistake_in_every_kind(name):
    assert all(mistakes()[mistake.tag] == mistake for mistake in kinds()[name].mistakes)


@every_kind
def test_a_kind_needs_only_kinds_that_are_taught_before_it(name):
    order = list(kinds())
    assert set(kinds()[name].needs) <= set(order[: order.index(name)])


@every_level
def test_junk_is_unreadable(name, level):
    exercise = variants(name, level)[0]
    for junk in JUNK:
        texts = dict.fromkeys(exercise.key(), junk)
        assert exercise.read(texts).problems.keys() == texts.keys(), junk


@every_level
def test_any_subset_of_the_fields_is_graded(name, level):
    exercise = variants(name, level)[0]
    key = exercise.key()
    for size in range(len(key)):
        for names in islice(combinations(key, size), 10):
            reading = exercise.read({field: key[field] for field in names})
            grade = exercise.grade(reading)
            assert {field for field, mark in grade.marks.items() if mark.credit} == set(names)
            assert exercise.feedback(reading)


@every_level
def test_any_readable_answer_is_graded_and_drawn(name, level):
    chance = Random(level)
    for exercise in variants(name, level)[: THOROUGH - 1]:
        others = [other.key() for other in variants(name, level)[:6]] + [*exercise.wrong_answers().values()]
        pools = {}
        for field in exercise.prompt.fields:
            texts = odd_texts(field) + [texts.get(field.name, "") for texts in others]
            pools[field.name] = [text for text in texts if exercise.read({field.name: text}).answers]
            chance.shuffle(pools[field.name])
        for turn in range(max(map(len, pools.values()))):
            texts = {field: pool[turn % len(pool)] for field, pool in pools.items() if chance.random() < 0.8}
            reading = exercise.read(texts)
            marks = exercise.grade(reading).marks.values()
            assert all(0 <= mark.credit <= 1 and mark.message for mark in marks), texts
            assert all(mark.tag in (None, *(m.tag for m in exercise.kind.mistakes)) for mark in marks), texts
            draw(exercise.feedback(reading))


@every_level
def test_the_prompt_the_feedback_and_the_solution_draw(name, level):
    for exercise in variants(name, level)[:THOROUGH]:
        feedback, steps = exercise.feedback(exercise.read(exercise.key())), exercise.solution()
        assert exercise.prompt.question and feedback and len(exercise.hints()) >= 2
        assert any(step.shown for step in steps)
        draw([*exercise.prompt.given, *feedback, *(block for step in steps for block in step.shown)])
        draw([exercise.text(), *exercise.hints(), *(step.text for step in steps)])


@every_level
def test_the_prompt_and_the_hints_hold_no_key(name, level):
    """A key may turn up in the words by chance, but not in most variants, nor in a figure's highlights."""
    seen, told = Counter(), Counter()
    for exercise in variants(name, level):
        prompt, key = exercise.prompt, exercise.key()
        for field in prompt.fields:
            if not hasattr(field, "options") and len(key[field.name]) > 1:
                words = " ".join([*prompt.question, *exercise.hints(), field.label, field.help])
                seen[field.name] += 1
                told[field.name] += bool(
                    re.search(rf"(?<![\w.]){re.escape(key[field.name])}(?!\.?\w)", words)
                )
        for block in prompt.given:
            overlays = [item for sort in ("regions", "cuts", "pins") for item in getattr(block, sort, ())]
            assert all(overlay.tone not in ("right", "wrong") for overlay in overlays)
            assert getattr(block, "student_path", None) is None
    assert not [field for field in seen if seen[field] >= 10 and told[field] > seen[field] * 0.6]


@every_level
def test_a_neighbour_s_key_seldom_earns_full_credit(name, level):
    dealt = variants(name, level)
    keys, steps = [exercise.key() for exercise in dealt], (1, 2, 3) if SEEDS < 100 else (1,)
    pairs = [(dealt[k], keys[k - step]) for step in steps for k in range(SEEDS)]
    copied = sum(exercise.grade(exercise.read(key)).credit == 1 for exercise, key in pairs)
    assert copied < len(pairs) / 5


@every_kind
def test_the_levels_differ(name):
    """In the fields they ask for, or by a tenth in how much there is to work through."""

    def outline(level):
        dealt = variants(name, level)
        fields = {field.name for exercise in dealt for field in exercise.prompt.fields}
        return fields, sum(len(json.dumps(exercise.to_json())) for exercise in dealt)

    for (fields, size), (other_fields, other_size) in combinations(map(outline, LEVELS), 2):
        assert fields != other_fields or abs(size - other_size) > size / 10
    assert len(set(kinds()[name].levels)) == 3
