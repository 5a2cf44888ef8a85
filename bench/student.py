"""A browser that is light enough to run thousands of beside the server."""

import asyncio
import re
import time
from collections import defaultdict
from html import unescape
from urllib.parse import urlencode

from isal.igzip import decompress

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
    """One keep-alive connection that asks for gzip. `waits` collects each request's seconds by name.

    It speaks HTTP itself, because a client library would take a fifth of the two cores in a quiz for 2,000.
    """

    def __init__(self, port, cookie=None, waits=None):
        self.port, self.cookie, self.writer = port, cookie and f"leafwalk={cookie}", None
        self.waits = defaultdict(list) if waits is None else waits

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None

    async def send(self, name, path, form=None, expect=200):
        """The page, or the address that a redirect names."""
        start = time.perf_counter()
        async with asyncio.timeout(60):
            status, headers, body = await self._exchange(self._request(path, form))
        self.waits[name].append(time.perf_counter() - start)
        if status != expect:
            raise RuntimeError(f"{name} at {path}: {status}")
        self.cookie = headers.get("set-cookie", "").partition(";")[0] or self.cookie
        page = decompress(body) if "content-encoding" in headers else body
        return headers.get("location") or page.decode()

    def _request(self, path, form):
        body = urlencode(form or {})
        lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        lines += ["Accept-Encoding: gzip", f"Cookie: {self.cookie or ''}"]
        if form is not None:
            lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"]
        return "\r\n".join([*lines, "", body]).encode()

    async def _exchange(self, request):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(request)
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        body = await self.reader.readexactly(int(headers["content-length"]))
        if headers.get("connection") == "close":
            self.close()
        return int(first.split()[1]), headers, body
