"""Every table, gathered from this package's modules."""

import importlib
import pkgutil
from pathlib import Path

from sqlalchemy import MetaData

from models.base import Base


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not module.ispkg:
            importlib.import_module(f"models.{module.name}")
    return Base.metadata
