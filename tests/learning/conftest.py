from itertools import count

import pytest

from exercises.exercise import deal


class Learner:
    """Practises through the real pages, on a new variant each time."""

    def __init__(self, client):
        self.client, self.seeds = client, count()

    def answer(self, kind="leaf-mean", level=1, mistake=None):
        """Answers rightly, or with the mistake. Returns the address of the result."""
        seed = next(self.seeds)
        exercise = deal(kind, level, seed, expose=[mistake] if mistake else ())
        texts = {**exercise.key(), **(exercise.wrong_answers()[mistake] if mistake else {})}
        reply = self.client.submit(
            f"/practice/{kind}?level={level}&seed={seed}&expose={mistake or ''}", texts
        )
        assert reply.status_code == 303
        return reply.location


@pytest.fixture
def learner(site, cast):
    return Learner(site.client(cast.student))
