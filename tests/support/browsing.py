"""What people do on a page in Chromium."""

from sqlalchemy import select

from classroom.submitting import reopen
from models.answers import Dealt
from tests.support.accounts import PASSWORD


def press(page, name, exact=False):
    """A button or a link, and then the page that it leads to."""
    button, link = (page.get_by_role(role, name=name, exact=exact) for role in ("button", "link"))
    button.or_(link).first.click()
    page.wait_for_load_state()


def make_account(page, name, login, button):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email or username").fill(login)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def exercise_on(site, page):
    """The stored exercise of a set's question."""
    exercise_id = int(page.locator("#answer").get_attribute("action").rpartition("/")[2])
    return reopen(site.db.scalars(select(Dealt).where(Dealt.id == exercise_id)).one())


def give_answer(page, texts):
    for name, text in texts.items():
        control = page.locator(f"#answer [name={name}]")
        if control.first.get_attribute("type") == "radio":
            page.locator(f'#answer [name={name}][value="{text}"]').check()
        else:
            control.fill(text)
