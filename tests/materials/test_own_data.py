import json
from fractions import Fraction

import pytest

from classroom import materials_content, materials_saving
from classroom.materials import SHARED_ANSWERS, copy_materials, materials_of, why_not
from classroom.materials_content import source_of
from classroom.submitting import reopen
from models.materials import Material, Upload
from sheets.limits import MAX_BYTES, MEGABYTE
from tests.support.materials import LECTURE_TREE, Teacher, birds
from tests.support.working import Worker, count, staff_page

pytestmark = pytest.mark.storage


def test_a_table_is_previewed_with_its_missing_rows_before_anything_is_saved(site, teacher):
    page = teacher.client.get(teacher.upload(birds()).location).text
    assert "2 of 120 rows were left out for missing values (2 in “Mass”): rows 4, 5." in page
    assert "fig-tree" in page and "fig-plane" in page
    assert count(site, Material) == 0
    assert "Carry on" in teacher.client.get(teacher.home).text


def test_a_student_is_dealt_rows_with_the_teachers_names_and_units(site, cast, teacher):
    material = teacher.add(feature=[0, 1], shown3="sort")
    assert (material.summary, count(site, Upload)) == ("118 rows, predicting sort from 2 features", 0)
    tab = Worker(site, cast.student, teacher.set_on(material)).open()
    assert "each bird’s sort" in tab.page.text and " cm" in tab.page.text
    assert tab.key["prediction"] in ("gull", "tern")


def test_a_kind_that_fails_on_the_data_does_not_stop_a_student(site, cast, teacher, monkeypatch, caplog):
    exercise_set = teacher.set_on(teacher.add())
    monkeypatch.setattr("exercises.source.drawn_features", lambda *_: 1 / 0)
    assert Worker(site, cast.student, exercise_set).open().key["path"]
    assert "failed on a teacher's material" in caplog.text
    assert "Question 1: 1 built-in variant" in teacher.client.get(staff_page(exercise_set, "")[:-1]).text
    assert "not from your data" in teacher.client.get(f"/classes/{cast.course.id}/sets").text


def test_a_printing_names_the_questions_that_the_data_did_not_yield(teacher, monkeypatch):
    paper = staff_page(teacher.set_on(teacher.add()), "paper")
    assert "built-in" not in teacher.client.post(paper, data={"count": 2}, follow_redirects=True).text
    monkeypatch.setattr("exercises.source.drawn_features", lambda *_: 1 / 0)
    printed = teacher.client.post(paper, data={"count": 2}, follow_redirects=True)
    assert "Question 1, on versions 1, 2" in printed.text


def test_students_reach_the_grower_only_while_the_teacher_shows_it(site, cast, teacher):
    page, student = f"{teacher.home}/{teacher.add().id}", site.client(cast.student)

    def reached():
        listed = f"{page}/grower" in student.get(f"/classes/{cast.course.id}/work").text
        return listed, student.get(f"{page}/grower").status_code

    assert reached() == (False, 404)
    teacher.client.post(f"{page}/shown", data={"shown": 1})
    assert reached() == (True, 200)
    teacher.client.post(f"{page}/shown")
    assert reached() == (False, 404)
    tree = teacher.saved(teacher.paste())
    assert teacher.client.post(f"{teacher.home}/{tree.id}/shown", data={"shown": 1}).status_code == 409


def test_it_says_why_a_kind_cannot_be_dealt(site, teacher):
    material = teacher.add()
    why = "This kind predicts a number, and the data predicts a class."
    assert why_not(site.db, material, "leaf-mean", 1, "quiz") == why
    assert why_not(site.db, material, "staircase", 2, "quiz") == why
    assert why_not(site.db, material, "walk", 3, "quiz") == ""
    assert why_not(site.db, material, None, 1, "practice")
    assert why in teacher.client.get(f"{teacher.home}/{material.id}/examples/leaf-mean").text
    assert "Worked solution" in teacher.client.get(f"{teacher.home}/{material.id}/examples/walk").text


def test_replacing_leaves_dealt_exercises_and_changes_new_ones(site, cast, teacher):
    material = teacher.add(feature=[0, 1])
    exercise_set = teacher.set_on(material)
    early = Worker(site, cast.student, exercise_set)
    before = reopen(early.open().dealt).text()
    assert teacher.add(birds(first="Beak"), material, feature=[0, 1]).id == material.id
    assert reopen(early.open().dealt).text() == before and "Wing" in before
    assert "Beak" in Worker(site, cast.classmate, exercise_set).open().page.text


def test_a_set_is_not_left_without_the_data_that_it_needs(site, teacher):
    material = teacher.add()
    exercise_set, digest = teacher.set_on(material, ["leaf-majority"]), material.digest
    picker = teacher.client.post(f"{teacher.home}/{material.id}/columns").location
    assert 'value="cm"' in teacher.client.get(picker).text
    refused = teacher.pick(picker, target=1, feature=[0])
    assert refused.status_code == 422 and "which the replacement cannot support" in refused.text
    assert teacher.client.post(f"{teacher.home}/{material.id}/delete").status_code == 409
    site.db.refresh(material)
    assert material.digest == digest
    site.change(exercise_set, archived_at=site.clock())
    assert teacher.client.post(f"{teacher.home}/{material.id}/delete").status_code == 303
    assert count(site, Material) == count(site, Upload) == 0


def test_it_is_private_to_its_class(site, cast, teacher):
    material = teacher.add()
    page, outsider = f"{teacher.home}/{material.id}", Teacher(site, cast.outsider)
    student = site.client(cast.student)
    site.change(material, shown=True)
    assert "Birds" in student.get(f"{page}/grower?do=best", follow_redirects=True).text
    assert site.client().get(f"{page}/grower").location.startswith("/sign-in")
    for end in ("", "/grower", "/examples/walk"):
        assert outsider.client.get(page + end).status_code == 404
        assert outsider.client.get(f"{outsider.home}/{material.id}{end}").status_code == 404
    for end in ("name", "delete", "columns", "table", "tree"):
        assert student.post(f"{page}/{end}").status_code == 403
        assert outsider.client.post(f"{outsider.home}/{material.id}/{end}").status_code == 404
    assert student.get(page).status_code == student.get(teacher.home).status_code == 403
    assert source_of(site.db, cast.outsider.course, material.id).dataset is None


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({"feature": []}, "Choose at least one feature."),
        ({"target": "x"}, "Choose the column to predict."),
        ({"task": "number"}, "holds text such as"),
        ({"unit0": "m" * 21}, "A unit can be at most 20"),
        ({"shown0": "Mass"}, "Two columns would be shown as “Mass”"),
        ({"name": " "}, "Give a name"),
    ],
)
def test_poor_picks_are_explained_and_kept(site, teacher, picks, message):
    reply = teacher.pick(teacher.upload(birds()).location, **picks)
    assert reply.status_code == 422 and message in reply.text and 'value="bird"' in reply.text
    assert count(site, Material) == 0


def test_a_doubtful_decimal_mark_is_asked_about(site, cast, teacher):
    picker = teacher.upload(b"a;b\n1,250;x\n2,500;y\n3,750;x\n").location
    assert "Decimal mark" in teacher.client.get(picker).text
    material = teacher.saved(teacher.pick(picker, target=1, feature=[0], decimal="comma"))
    assert source_of(site.db, cast.course, material.id).dataset.examples[0].point == {"a": Fraction("1.25")}


def test_files_and_classes_have_limits(site, teacher, monkeypatch):
    assert "The file is empty." in teacher.upload(b" \n").text
    assert "at most 30 MB" in teacher.client.get(teacher.upload(b"1" * (MAX_BYTES + MEGABYTE)).location).text
    teacher.paste()
    assert "already has one called" in teacher.paste(name="lecture  3").text
    monkeypatch.setattr(materials_saving, "MAX_CLASS_BYTES", 100)
    assert "MB in all" in teacher.paste(name="Another").text
    monkeypatch.setattr(materials_saving, "MAX_MATERIALS", 1)
    assert "Delete one first" in teacher.paste(name="Another").text
    assert count(site, Material) == 1


def test_a_data_set_is_unpacked_once_and_the_cache_is_bounded(site, cast, teacher, monkeypatch):
    first, second = teacher.add(), teacher.add(birds(60), name="Fewer")

    def table(material):
        return source_of(site.db, cast.course, material.id).dataset.examples

    kept = table(first)
    assert len(table(second)) == 58 and table(first) is kept
    monkeypatch.setattr(materials_content, "CACHE_BYTES", 1)
    table(second)
    assert table(first) is not kept


def test_materials_are_renamed_and_copied_to_another_class(site, cast, teacher):
    material, other = teacher.add(), cast.outsider.course
    teacher.saved(teacher.client.post(f"{teacher.home}/{material.id}/name", data={"name": "<Gulls>"}))
    assert "&lt;Gulls&gt;" in teacher.client.get(teacher.home).text
    copies = copy_materials(site.db, cast.course.id, other.id)
    assert [(copy.id, copy.name) for copy in materials_of(site.db, other.id)] == [
        (copies[material.id], "<Gulls>")
    ]
    assert len(source_of(site.db, other, copies[material.id]).dataset.examples) == 118


STUMP = {"feature": "age", "threshold": "40", "yes": {"value": "no"}, "no": {"value": "yes"}}


@pytest.mark.parametrize(("text", "leaves"), [(LECTURE_TREE, "3"), (json.dumps(STUMP), "2")])
def test_an_own_tree_is_dealt_as_it_is_for_practice_only(site, cast, teacher, text, leaves):
    material = teacher.saved(teacher.paste(text))
    assert "age ≤ 40" in teacher.client.get(f"{teacher.home}/{material.id}").text
    assert Worker(site, cast.student, teacher.set_on(material, ["leaf-count"])).open().key["leaves"] == leaves
    assert why_not(site.db, material, "walk", 1, "practice") == ""
    assert {why_not(site.db, material, "walk", 1, mode) for mode in ("homework", "quiz")} == {SHARED_ANSWERS}
    assert teacher.client.get(f"{teacher.home}/{material.id}/grower").status_code == 404


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LECTURE_TREE[:-26], "ends before the tree does"),
        ('{"feature": "age"', "That JSON is not a tree"),
        ('{"value": "a"}', "a single leaf"),
        (json.dumps(STUMP | {"yes": STUMP}), "No point can reach"),
        (json.dumps(STUMP | {"feature": "a" * 81}), "at most 80 characters"),
    ],
)
def test_a_faulty_tree_is_explained_and_its_text_kept(teacher, text, message):
    reply = teacher.paste(text)
    assert reply.status_code == 422 and message in reply.text and 'value="Lecture 3"' in reply.text
