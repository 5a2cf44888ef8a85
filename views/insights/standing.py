"""Scores and questions, the mastery map, and who needs help."""

from flask import Blueprint, request
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from classroom import item_analysis, needing_help
from classroom.audience import is_set_for, is_student_of
from classroom.insight_scope import published_sets
from classroom.people_list import count_students, in_section, sections_of
from classroom.score_spread import spreads
from classroom.topic_map import summed, topic_map
from exercises.contract import TOPICS
from exercises.registry import kinds
from figures.histogram import Histogram
from models.courses import Member
from models.sets import ExerciseSet
from views.access import staff_of
from views.current import db, now
from views.insights.viewing import Paging, Viewing, for_class_or_set

blueprint = Blueprint("standing", __name__)

SETS_TO_A_PAGE = 9
STUDENTS_TO_A_PAGE = 50


@for_class_or_set(blueprint, "/scores")
def scores(course_id: int, set_id: int | None = None) -> str:
    viewing = Viewing(staff_of(course_id), set_id)
    if viewing.only:
        return viewing.render(
            "questions",
            spread=spreads(db(), course_id, [viewing.only])[0],
            questions=item_analysis.analyse(db(), viewing.only),
            fewest=item_analysis.FEWEST_STUDENTS,
            kinds=kinds(),
            histogram=Histogram,
        )
    sets = db().scalars(published_sets(course_id).options(selectinload(ExerciseSet.items))).all()
    paging = Paging.over(len(sets), SETS_TO_A_PAGE)
    shown = spreads(db(), course_id, sets[paging.start :][: paging.size])
    return viewing.render("scores", spreads=shown, paging=paging, histogram=Histogram)


@for_class_or_set(blueprint, "/mastery")
def mastery(course_id: int, set_id: int | None = None) -> str:
    viewing, sections = Viewing(staff_of(course_id), set_id), sections_of(db(), course_id)
    section = next((name for name in sections if name == request.args.get("section")), "")
    wanted = (is_set_for(viewing.only) if viewing.only else is_student_of(course_id)) & in_section(section)
    paging = Paging.over(count_students(db(), course_id, wanted), STUDENTS_TO_A_PAGE)
    nameless = "nameless" in request.args
    # Without names, the order must not give them away either.
    order = Member.id * 7919 % 10007 if nameless else Member.sort_name
    by_page = select(Member).where(wanted).order_by(order, Member.id).offset(paging.start).limit(paging.size)
    students = list(db().scalars(by_page))
    cells = topic_map(db(), viewing.scope, [student.id for student in students])
    if nameless:
        students.sort(key=lambda student: -summed(cells[student.id].values()).share)
    totals = {topic: summed(own[topic] for own in cells.values() if topic in own) for topic in TOPICS}
    return viewing.render(
        "mastery",
        students=students,
        cells=cells,
        totals={topic: total for topic, total in totals.items() if total.answered},
        topics=TOPICS,
        sections=sections,
        chosen_section=section,
        nameless=nameless,
        paging=paging,
    )


@for_class_or_set(blueprint, "/help")
def needing(course_id: int, set_id: int | None = None) -> str:
    viewing = Viewing(staff_of(course_id), set_id)
    if only := viewing.only:
        sets = [only] if only.published_at and (only.opens_at or now()) <= now() else []
    else:
        sets = needing_help.open_sets(db(), course_id, now())
    everyone = needing_help.needing_help(db(), course_id, sets)
    paging = Paging.over(len(everyone), STUDENTS_TO_A_PAGE)
    shown = dict(everyone[paging.start :][: paging.size])
    members = {each.id: each for each in db().scalars(select(Member).where(Member.id.in_(shown)))}
    return viewing.render(
        "help",
        sets=sets,
        rows=[(members[each], needs) for each, needs in shown.items() if each in members],
        stuck=sum(bool(needs.stuck) for _, needs in everyone),
        waiting=sum(bool(needs.not_started) for _, needs in everyone),
        tries=needing_help.TRIES_TO_BE_STUCK,
        paging=paging,
    )
