"""Flask and Jinja, without two costs that every request would pay for features that Leafwalk does not use."""

from collections.abc import Callable, MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """All are set before any template loads, so a copy will do for Jinja's slower live view."""
        return {**self.globals, **(d or {})}


class Application(Flask):
    jinja_environment = Templates

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is async."""
        return func
