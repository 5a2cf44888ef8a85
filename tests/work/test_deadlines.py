from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict
from wtforms import Form

from classroom.deadlines import deadline
from models.courses import Course, Member
from models.sets import ExerciseSet
from models.work import Attempt
from views.local_time import LocalTimeField

MONDAY = datetime(2027, 3, 8, 12, tzinfo=UTC)
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def own(mode, due_at=MONDAY, days=0, percent=0, started_at=None, extended_to=None, extra=0, added=0, **more):
    course = Course(time_zone="America/New_York")
    return deadline(
        ExerciseSet(mode=mode, due_at=due_at, course=course, added_minutes=added, **more),
        Member(extra_days=days, extra_time_percent=percent),
        Attempt(started_at=started_at, extended_to=extended_to, extra_minutes=extra),
    )


def test_an_extension_to_tuesday_does_not_undo_a_move_to_wednesday():
    assert own("homework", extended_to=MONDAY + DAY).due_at == MONDAY + DAY
    assert own("homework", MONDAY + 2 * DAY, extended_to=MONDAY + DAY).due_at == MONDAY + 2 * DAY


def test_extra_time_runs_past_the_closing_time_in_full():
    assert (
        own("quiz", minutes=30, percent=50, started_at=MONDAY - 30 * MINUTE).closes_at == MONDAY + 15 * MINUTE
    )


def test_extra_days_keep_the_time_of_day_when_the_clocks_change():
    due = datetime(2027, 3, 13, 4, 59, tzinfo=UTC)
    assert own("homework", due, days=3).due_at == datetime(2027, 3, 16, 3, 59, tzinfo=UTC)


@given(
    st.sampled_from(["homework", "quiz"]),
    st.none() | st.integers(1, 90),
    st.none() | st.integers(0, 120).map(lambda early: MONDAY - early * MINUTE),
    st.fixed_dictionaries(
        {},
        optional={name: st.integers(0, 300) for name in ("days", "percent", "extra", "added")}
        | {"extended_to": st.integers(-3, 3).map(lambda days: MONDAY + days * DAY)},
    ),
)
def test_nothing_that_is_given_shortens_a_deadline(mode, minutes, started_at, given_more):
    usual = {"minutes": minutes, "started_at": started_at, "late_until": MONDAY + DAY}
    before, after = own(mode, **usual), own(mode, **usual, **given_more)
    assert before.due_at <= after.due_at <= after.closes_at >= before.closes_at


class NewYork(Form):
    time_zone = "America/New_York"
    due = LocalTimeField("Due")


def typed(text, **more):
    form = NewYork(MultiDict({"due": text} | more))
    form.validate()
    return form.due


def test_a_local_time_is_stored_in_utc_and_shown_as_typed():
    moment = datetime(2027, 3, 16, 3, 59, tzinfo=UTC)
    assert typed("2027-03-15T23:59").data == typed(" 2027-03-15 23:59 ").data == moment
    assert 'value="2027-03-15T23:59"' in NewYork(due=moment).due()
    assert (typed("").data, typed("").errors) == (None, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2027-03-14T02:30", "clocks go forward"),
        ("2027-11-07T01:30", "comes twice"),
        ("next week", "a date and a time"),
        ("0001-01-01T00:00", "a year from"),
        ("9999-12-31T23:59", "a year from"),
    ],
)
def test_an_unclear_time_is_asked_about(text, cause):
    field = typed(text)
    assert field.data is None and cause in field.errors[0] and f'value="{text}"' in field()
    assert ('type="radio"' in field()) == (cause == "comes twice")


@pytest.mark.parametrize(("fold", "hour", "zone"), [("0", 5, "EDT"), ("1", 6, "EST")])
def test_a_time_that_comes_twice_is_the_one_chosen(fold, hour, zone):
    moment = datetime(2027, 11, 7, hour, 30, tzinfo=UTC)
    assert typed("2027-11-07T01:30", **{"due-fold": fold}).data == moment
    assert (
        f'value="{fold}" checked><span>The {("first", "second")[int(fold)]} 01:30 ({zone})'
        in NewYork(due=moment).due()
    )
