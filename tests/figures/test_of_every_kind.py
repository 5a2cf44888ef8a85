"""The figures that the kinds really draw. LEAFWALK_TEST_SEEDS sets how many variants are tried."""

import os
from xml.etree import ElementTree

import pytest

from exercises.contract import LEVELS
from exercises.exercise import deal
from exercises.registry import kinds
from figures.blocks import Figure
from figures.tree import ROOM
from tests.support.geometry import faults

SEEDS = int(os.environ.get("LEAFWALK_TEST_SEEDS", "5"))


def drawings(blocks):
    return {block.svg() for block in blocks if isinstance(block, Figure)}


@pytest.mark.parametrize("kind", kinds())
def test_no_label_overlaps_and_the_question_fits_a_phone(kind):
    for level in LEVELS:
        for seed in range(SEEDS):
            exercise = deal(kind, level, seed)
            asked = drawings(exercise.prompt.given)
            answers = [exercise.key(), *exercise.wrong_answers().values()][seed % 2 :: 2]
            later = [block for texts in answers for block in exercise.feedback(exercise.read(texts))]
            later += [block for step in exercise.solution() for block in step.shown]
            for svg in asked | drawings(later):
                assert not faults(svg), (level, seed)
            for svg in asked:
                assert int(ElementTree.fromstring(svg).get("viewBox").split()[2]) <= ROOM + 10, (level, seed)
