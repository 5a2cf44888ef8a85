from dataclasses import replace

import pytest

from classroom import dealing
from classroom.dealing import deal_item
from classroom.practice import MAX_SEED
from exercises.registry import kinds
from exercises.source import Source, Unsuitable
from models.answers import Dealt
from models.learning import Skill
from tests.support.site import START
from tests.support.working import Worker, at_once, count
from trees.tree import Leaf


def seed(site, exercise_set, to, variant=1, place=0):
    return deal_item(site.db, exercise_set, exercise_set.items[place], to, variant).seed


def test_every_student_label_item_and_variant_has_its_own_long_seed(site, cast, homework):
    everyone = (cast.student, cast.classmate, "A", str(cast.student.id))
    seeds = [
        seed(site, homework, to, variant, place) for to in everyone for variant in (1, 2) for place in (0, 1)
    ]
    assert len(set(seeds)) == 16
    assert min(seeds) > MAX_SEED
    assert seed(site, homework, cast.student) == seeds[0]
    site.change(homework, seed="rerolled")
    assert seed(site, homework, cast.student) != seeds[0]


def test_a_shared_set_shares_only_the_first_variant(site, cast, homework):
    site.change(homework, same_for_all=True)
    assert len({seed(site, homework, to) for to in (cast.student, cast.classmate, "preview")}) == 1
    assert seed(site, homework, cast.student, 2) != seed(site, homework, cast.classmate, 2)


def test_no_page_shows_the_seed_and_practice_refuses_it(at_home, homework):
    tab = at_home.open()
    pages = tab.page.text + tab.check(tab.key).text + at_home.get().text
    assert tab.dealt.seed not in pages and homework.seed not in pages
    assert at_home.client.get(f"/practice/leaf-mean?seed={tab.dealt.seed}").status_code == 400


def test_started_work_outlives_a_change_of_generator(at_home, monkeypatch):
    before = at_home.open()
    kind = kinds()["leaf-mean"]
    changed = replace(kind, generate=lambda rng, level, source: kind.generate(rng, 3, source))
    monkeypatch.setitem(kinds(), "leaf-mean", changed)
    after = at_home.open()
    assert (after.exercise_id, after.key) == (before.exercise_id, before.key)
    assert "All correct" in after.check(before.key).text


def test_the_depth_convention_is_frozen_into_each_exercise(site, cast):
    exercise_set = site.exercise_set(cast.course, "homework", ("leaf-count",), same_for_all=True)
    first = Worker(site, cast.student, exercise_set)
    depth = int(first.open().key["depth"])
    site.change(cast.course, depth_counts="nodes")
    assert int(first.open().key["depth"]) == depth
    assert int(Worker(site, cast.classmate, exercise_set).open().key["depth"]) == depth + 1


def test_variants_expose_the_items_mistake(site, cast):
    exercise_set = site.exercise_set(cast.course, "practice", ("walk",), level=2)
    item = exercise_set.items[0]

    def tags():
        return [
            set(deal_item(site.db, exercise_set, item, "A", n).exercise.wrong_answers()) for n in range(1, 21)
        ]

    site.change(exercise_set, seed="fixed")
    usual = tags()
    sometimes = min(
        set.union(*usual) - set.intersection(*usual), key=lambda tag: -sum(tag in each for each in usual)
    )
    site.change(item, expose=[sometimes])
    assert all(sometimes in each for each in tags())


def test_fitted_items_take_different_weak_kinds_and_keep_them(site, cast):
    for kind, points in (("region", 1), ("leaf-mean", 5), ("walk", 9)):
        site.add(
            Skill(user_id=cast.student.user_id, kind=kind, points=points, answered=3, practised_at=START)
        )
    worker = Worker(site, cast.student, site.exercise_set(cast.course, "practice", (None, None)))
    first, second = worker.open(1), worker.open(2)
    assert [(tab.dealt.kind, tab.dealt.level) for tab in (first, second)] == [("region", 1), ("leaf-mean", 2)]
    site.change(site.db.get(Skill, (cast.student.user_id, "region")), points=12)
    first.check(first.key)
    assert worker.open(1).dealt.kind == "region"


def test_unsuitable_material_tells_the_teacher_and_never_stops_a_student(site, cast, homework, monkeypatch):
    real = dealing.deal

    def choosy(kind, level, seed, source, *rest):
        if source.tree:
            raise Unsuitable("too small")
        return real(kind, level, seed, source, *rest)

    monkeypatch.setattr(dealing, "deal", choosy)
    monkeypatch.setattr(dealing, "source_of", lambda *_: Source(tree=Leaf("A")))
    with pytest.raises(Unsuitable):
        seed(site, homework, "preview")
    assert seed(site, homework, cast.student)


@pytest.mark.storage
def test_a_question_opened_four_times_at_once_is_dealt_once(site, cast, homework):
    workers = [Worker(site, cast.student, homework) for _ in range(4)]
    tabs = at_once(*(worker.open for worker in workers))
    assert len({tab.exercise_id for tab in tabs}) == count(site, Dealt) == 1
