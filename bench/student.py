"""A browser that is light enough to run thousands of beside the server."""

import re
import time
from collections import defaultdict
from html import unescape

import aiohttp
from yarl import URL

HIDDEN = re.compile(r'<input[^>]* type="hidden"[^>]*>')
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def form_in(page, form_id=None):
    """The action and the hidden inputs of the form with an id, or of the first form."""
    start = page.rindex("<form", 0, page.index(f'id="{form_id}"')) if form_id else page.index("<form")
    form = page[start : page.index("</form>", start)]
    inputs = [dict(ATTRIBUTE.findall(tag)) for tag in HIDDEN.findall(form)]
    action = dict(ATTRIBUTE.findall(form[: form.index(">")])).get("action", "")
    return unescape(action), {each["name"]: unescape(each.get("value", "")) for each in inputs}


class Student:
    """One keep-alive connection that asks for gzip. `waits` collects each request's seconds by name."""

    def __init__(self, origin, cookie=None, waits=None):
        jar = aiohttp.CookieJar(unsafe=True, quote_cookie=False)
        jar.update_cookies({"leafwalk": cookie} if cookie else {}, URL(origin))
        self.http = aiohttp.ClientSession(origin, cookie_jar=jar, timeout=aiohttp.ClientTimeout(60))
        self.waits = defaultdict(list) if waits is None else waits

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def send(self, name, path, form=None, expect=200):
        """The page, or the address that a redirect names."""
        start = time.perf_counter()
        method = "GET" if form is None else "POST"
        async with self.http.request(method, path, data=form, allow_redirects=False) as reply:
            page = await reply.text("utf-8")
        self.waits[name].append(time.perf_counter() - start)
        if reply.status != expect:
            raise RuntimeError(f"{method} {path}: {reply.status}")
        return reply.headers.get("Location", page)
