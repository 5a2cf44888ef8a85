"""The addresses of a demo class's pages, found from the URL map so that a new page is covered by existing."""

from sqlalchemy import select

from exercises.mistakes import EQUAL_GOES_RIGHT
from models.answers import Dealt
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt

SETS = {
    "practice": "Warm-up: reading a tree",
    "closed": "Leaves and regions",
    "quiz": "Mid-term quiz",
    "follow-up": "Follow-up",
    "open": "Judging a tree",
}


def first_student(site, course_id):
    students = select(Member).where(Member.course_id == course_id, Member.role == "student")
    return site.db.scalars(students.order_by(Member.id).limit(1)).one()


def pages_of(site, course_id):
    """Addresses by a name that is the same in any demo class, and the routes that could not be filled in."""
    student, found, unfilled = first_student(site, course_id), {}, set()
    shared = {"course_id": course_id, "member_id": student.id, "tag": EQUAL_GOES_RIGHT.tag, "number": 1}
    shared |= {"kind": "walk", "name": "reading"}
    by_set = {}
    for name, title in SETS.items():
        named = (ExerciseSet.course_id == course_id, ExerciseSet.title.startswith(title))
        if set_id := site.db.scalar(select(ExerciseSet.id).where(*named).order_by(ExerciseSet.id)):
            theirs = (
                select(Dealt).join(Attempt).where(Attempt.set_id == set_id, Attempt.member_id == student.id)
            )
            dealt = site.db.scalar(theirs.order_by(Dealt.id))
            own = {"exercise_id": dealt.id, "item_id": dealt.item_id} if dealt else {}
            by_set[f" ({name})"] = shared | {"set_id": set_id} | own
    for rule in sorted(site.app.url_map.iter_rules(), key=str):
        if "GET" in rule.methods:
            short = rule.rule.replace("/classes/<int:course_id>", "C").replace("int:", "")
            choices = by_set if {"set_id", "exercise_id"} & rule.arguments else {"": shared}
            filled = {
                short + suffix: rule.build({name: values[name] for name in rule.arguments})[1]
                for suffix, values in choices.items()
                if rule.arguments <= values.keys()
            }
            found |= filled
            unfilled |= set() if filled else {short}
    return found, sorted(unfilled)
