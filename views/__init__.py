"""Pages. Every module here, or in a folder here, that defines `blueprint` is served."""

import importlib
import pkgutil

from flask import Blueprint


def blueprints() -> list[Blueprint]:
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(__path__, "views.")]
    return [module.blueprint for module in modules if hasattr(module, "blueprint")]
