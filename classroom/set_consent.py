"""Nothing that touches students' work is done to a set until the teacher has seen what it would do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from classroom.refusal import Refused
from classroom.work import Work


@dataclass(frozen=True, slots=True)
class Effect:
    text: str
    students: Sequence[tuple[str, str]] = field(default=())
    """Whom it touches: each one's name, and any detail of their own."""


class Unconfirmed(Refused):
    """The act was not done. Doing it again with `consent` goes ahead, unless it has new effects by then."""

    def __init__(self, effects: Sequence[Effect], consent: str) -> None:
        super().__init__(" ".join(effect.text for effect in effects))
        self.effects, self.consent = effects, consent


def effect_on(works: Iterable[Work], text: str, details: Mapping[int, str] | None = None) -> list[Effect]:
    """No effect if it touches nobody. `details` are by member's id."""
    students = [(work.member.name, (details or {}).get(work.member.id, "")) for work in works]
    return [Effect(text, students)] if students else []


def require_consent(effects: Sequence[Effect], consent: str) -> None:
    # Names are left out of it, or a hall of students starting a quiz would outrun every confirmation.
    wanted = sha256(repr([effect.text for effect in effects]).encode()).hexdigest()[:16]
    if effects and consent != wanted:
        raise Unconfirmed(effects, wanted)
