from datetime import timedelta
from random import Random

import pytest

from classroom.long_past import is_long_past
from classroom.release import last_deadline
from models.work import Attempt
from tests.support.site import START


@pytest.mark.storage
@pytest.mark.parametrize("seed", range(12))
def test_the_shortcut_is_never_early_and_comes_in_the_end(site, cast, seed):
    rng, mode = Random(seed), ("quiz", "homework")[seed % 2]
    timing = (
        {"minutes": rng.choice([None, 30])} if mode == "quiz" else {"late_until": START + timedelta(hours=5)}
    )
    made = site.exercise_set(cast.course, mode, due_at=START, **timing)
    for member in (cast.student, cast.classmate):
        site.change(member, extra_days=rng.choice([0, 0, 2]), extra_time_percent=rng.choice([0, 50]))
        given = {
            "extended_to": rng.choice([None, START + timedelta(days=1)]),
            "extra_minutes": rng.choice([0, 9]),
        }
        site.add(Attempt(set_id=made.id, member_id=member.id, started_at=rng.choice([None, START]), **given))
    assert not is_long_past(site.db, made, last_deadline(site.db, made, START))
    assert is_long_past(site.db, made, START + timedelta(days=3))
