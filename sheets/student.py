"""Who a roster says a student is."""

from dataclasses import dataclass

from sheets.normalising import normalised


@dataclass(frozen=True, slots=True)
class Student:
    """All text, and empty where unknown. `name` has the given name first; `lms_id` is Canvas's own number."""

    name: str = ""
    surname: str = ""
    email: str = ""
    student_id: str = ""
    lms_id: str = ""
    login: str = ""
    section: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email or self.login or self.student_id or self.lms_id

    @property
    def given(self) -> str:
        """The name without the surname."""
        before, found, after = self.name.rpartition(self.surname) if self.surname else ("", "", self.name)
        return (before + after.lstrip(",").lstrip() if found else self.name).strip()

    @property
    def sort_key(self) -> tuple[str, str]:
        return folded(self.surname or self.label), folded(self.label)


def folded(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, normalised("NFKD", text).casefold()))
