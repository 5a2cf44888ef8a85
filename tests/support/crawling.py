"""Finds the requests that pages offer, and the names of the values that their views read."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qsl, urljoin, urlsplit

from werkzeug.datastructures import ImmutableMultiDict, MultiDict


@dataclass(frozen=True)
class Call:
    who: str
    method: str
    path: str
    query: tuple = ()
    form: tuple = ()
    files: tuple = ()
    """Each as (field, file name, content)."""

    @staticmethod
    def to(who, method, address, values=(), files=()):
        parts = urlsplit(address)
        query = tuple(parse_qsl(parts.query, keep_blank_values=True))
        if method == "GET":
            return Call(who, method, parts.path, tuple(values) or query)
        return Call(who, method, parts.path, query, tuple(values), tuple(files))

    @property
    def shape(self):
        """Calls that differ only in ids and typed values have one shape."""
        pairs = (*self.query, *self.form)
        buttons = frozenset(pair for pair in pairs if pair[0] in ("_action", "do"))
        names = frozenset(re.sub(r"\d+", "", name) for name, _ in pairs)
        path = re.sub(r"\d+|(practice|lessons|mistakes|examples)/[\w-]+", r"\1", self.path)
        return self.method, path, names, buttons

    def changed(self, part, name, value):
        others = (pair for pair in getattr(self, part) if pair[0] != name)
        return replace(self, **{part: (*others, (name, value))})

    def send(self, app, cookie, csrf):
        client = app.test_client()
        client.set_cookie(app.config["SESSION_COOKIE_NAME"], cookie)
        uploads = [(field, (BytesIO(content), name)) for field, name, content in self.files]
        return client.open(
            self.path,
            method=self.method,
            query_string=MultiDict(self.query),
            data=MultiDict([*self.form, *uploads]),
            headers={"X-CSRFToken": csrf},
            buffered=True,
        )


class Offers(HTMLParser):
    """A page's links, and each of its forms as each button would send it."""

    def __init__(self, call, page, typed, file):
        super().__init__()
        self.call, self.typed, self.file = call, typed, file
        self.calls, self.form, self.box = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value, sort = attrs.get("name"), attrs.get("value") or "", attrs.get("type")
        if tag == "a" and re.match(r"/(?!/)|\?", attrs.get("href") or ""):
            self.calls.append(Call.to(self.call.who, "GET", urljoin(self.call.path, attrs["href"])))
        elif tag == "form":
            self.form, self.values, self.buttons, self.files = attrs, {}, [], []
        elif self.form is None or name == "csrf_token":
            return
        elif tag == "button" and sort != "button":
            self.buttons.append((attrs.get("formaction"), {name: value} if name else {}))
        elif tag == "select":
            self.box = name
        elif tag == "option" and ("selected" in attrs or self.box not in self.values):
            self.values[self.box] = value
        elif sort == "file":
            self.files.append((name, "invented.csv", self.file))
        elif sort in ("radio", "checkbox"):
            if "checked" in attrs or name not in self.values:
                self.values[name] = value or "on"
        elif tag in ("input", "textarea") and name:
            free = sort in (None, "text", "search", "password")
            self.values[name] = value or (self.typed if free and not self.files else "")

    def handle_endtag(self, tag):
        if tag == "form" and self.form is not None:
            method = self.form.get("method", "get").upper()
            for action, pressed in self.buttons or [(None, {})]:
                values = [pair for pair in (self.values | pressed).items() if pair[0]]
                call = Call.to(self.call.who, method, self.call.path, values, self.files)
                if address := action or self.form.get("action"):
                    address = urljoin(self.call.path, address)
                    call = Call.to(self.call.who, method, address, values, self.files)
                elif method == "POST":
                    call = replace(call, query=self.call.query)
                self.calls.append(call)
            self.form = None


class Watched(ImmutableMultiDict):
    """As a request's `parameter_storage_class`, it notes every name that a view asks for."""

    asked = set()  # noqa: RUF012

    def __getitem__(self, name):
        self.asked.add(name)
        return super().__getitem__(name)

    def __contains__(self, name):
        self.asked.add(name)
        return super().__contains__(name)

    def getlist(self, name, type=None):
        self.asked.add(name)
        return super().getlist(name, type)
