"""What is stored and for how long, as the privacy page tells it. Every table is in one entry."""

from dataclasses import dataclass

from classroom import links, sign_ins


@dataclass(frozen=True, slots=True)
class Holding:
    title: str
    what: str
    kept: str
    tables: tuple[str, ...]


_DAYS = {role: span.days for role, span in sign_ins.LIFETIME.items()}
_WITH_CLASS = "Until a teacher erases the student or the class."

HOLDINGS = (
    Holding(
        "Your account",
        "Your name, your email or username, and a hash of your password. A visitor has none of these.",
        "Until you erase it. A student's account also goes when a teacher erases its last class or its "
        "place there, unless it holds practice of your own.",
        ("users",),
    ),
    Holding(
        "Exercises and answers",
        "Each exercise that you answered or were set, what you typed and when, its marks, and the named "
        "mistakes in it. Looking at free practice stores nothing.",
        f"Free practice: until you erase it, or for {_DAYS['visitor']} days if you have no account. "
        "Work in a class: until a teacher erases the student or the class.",
        ("exercises", "submissions", "gradings", "slips", "chances", "drafts", "reserves"),
    ),
    Holding(
        "Progress",
        "Your level in each kind of exercise, worked out from your answers.",
        "As long as your account, or your practice as a visitor.",
        ("skills",),
    ),
    Holding(
        "Your place in a class",
        "Your name there, any email, ids and section from the teacher's roster, and any extra time or days.",
        _WITH_CLASS,
        ("members", "assignees"),
    ),
    Holding(
        "Scores",
        "When you began and handed in each set, your points, and any extension, override or excusal.",
        _WITH_CLASS,
        ("attempts", "scores"),
    ),
    Holding(
        "Problem reports",
        "What you wrote to a class's staff about an exercise.",
        "Until you erase your account, or a teacher erases the student or the class.",
        ("reports",),
    ),
    Holding(
        "A class's log and regrades",
        "Who changed a mark or a deadline, when and why, and the marks that a regrade proposes.",
        f"{_WITH_CLASS} Staff who erase their account are no longer named.",
        ("log", "regrades", "changes"),
    ),
    Holding(
        "A class's own material",
        "Its name, settings and sets, the versions printed on paper and whom each was for, and the data "
        "sets and trees that its teachers added.",
        "Until a teacher erases the class.",
        ("courses", "sets", "items", "follow_ups", "materials", "uploads", "printings", "papers", "erasures"),
    ),
    Holding(
        "Sign-ins",
        "A hash of the token in your browser's cookie.",
        f"{_DAYS['student']} days for a student, {_DAYS['teacher']} for a teacher and {_DAYS['visitor']} "
        "for a visitor, or until you sign out.",
        ("sign_ins",),
    ),
    Holding(
        "One-time links",
        "A hash of each invitation, personal, reset and unlock link, who made it and whom it is for.",
        f"Until it is used, and at most {max(links.LIFETIME.values()).days} days.",
        ("links",),
    ),
    Holding(
        "Limits on guessing and on storage",
        "Counts of recent tries and of practice stored, each under a hash of a network address, a login or "
        "an account.",
        "About a day at most. One total for the whole site, which is about nobody, lasts a month.",
        ("throttles",),
    ),
    Holding(
        "The site's own key",
        "The secret that signs cookies. It says nothing about anyone.",
        "As long as the site.",
        ("secrets",),
    ),
)
