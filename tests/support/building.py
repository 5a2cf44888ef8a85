"""A teacher in the set builder, through the same pages as a browser without JavaScript."""

import html
import re
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from models.sets import ExerciseSet


class Controls(HTMLParser):
    """What a browser would send from the form with an id, and the values of its named buttons."""

    def __init__(self, page, form_id):
        super().__init__()
        self.form_id, self.inside, self.select = form_id, False, None
        self.values, self.buttons = MultiDict(), {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
        elif not self.inside:
            return
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = attrs["value"]
        elif tag == "button" and "name" in attrs:
            self.buttons[attrs["name"]] = attrs["value"]
        elif "name" in attrs and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.values.add(attrs["name"], attrs.get("value") or "")


def words(reply):
    """A page's text, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", reply.text)).split())


class Builder:
    def __init__(self, site, teacher, exercise_set):
        self.site, self.client, self.set_id = site, site.client(teacher), exercise_set.id
        self.home = f"/classes/{exercise_set.course_id}/sets/{exercise_set.id}"
        self.open()

    @property
    def stored(self):
        self.site.db.expire_all()
        return self.site.db.get(ExerciseSet, self.set_id)

    def open(self):
        self.typed = Controls(self.client.get(f"{self.home}/edit").text, "builder").values

    def send(self, changes=None, **more):
        """Types into the open form and sends it. If it saves, the builder is opened again."""
        data = self.typed.copy()
        for name, value in ((changes or {}) | more).items():
            data.setlist(name, value if isinstance(value, list) else [value])
        return self._after(self.client.post(f"{self.home}/edit", data=data))

    def press(self, act):
        return self.client.post(f"{self.home}/{act}", follow_redirects=True)

    def confirm(self, asked):
        form = Controls(asked.text, "confirm")
        form.values["consent"] = form.buttons["consent"]
        return self._after(self.client.post(asked.request.path, data=form.values))

    def _after(self, reply):
        if reply.status_code == 303:
            self.open()
        else:
            self.typed = Controls(reply.text, "builder").values or self.typed
        return reply
