"""A data set or tree as stored bytes, and back as a source of exercises without parsing a table again."""

import json
import threading
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.orm import Session

from exercises.source import Source
from exercises.stored import from_json, to_json, tree_from_json
from models.courses import Course
from models.materials import Material
from sheets.limits import MEGABYTE
from trees.columns import Column, Columns, Labels
from trees.setting import Dataset, Setting

CACHE_BYTES = 64 * MEGABYTE
CACHE_ENTRIES = 64

_cache: dict[str, tuple[Source, int]] = {}
"""Sources with their sizes, by digest, the least recently used first."""
_cache_lock = threading.Lock()


def pack(source: Source) -> bytes:
    """A tree as JSON, or a data set as a NumPy archive of its columns."""
    if source.dataset is None:
        return json.dumps(to_json(source.tree)).encode()
    setting = source.dataset.setting
    table = Columns.of(setting, source.dataset.examples)
    arrays: dict[str, Any] = {"setting": np.array(json.dumps(to_json(setting)).encode())}
    for place, column in enumerate([*(table.features[f.name] for f in setting.features), table.target]):
        arrays[f"codes{place}"] = column.codes.astype(np.min_scalar_type(-int(column.codes.max()) - 1))
        if isinstance(column, Column):
            # Integers too long for 64 bits go as digits, so that nothing is pickled.
            arrays[f"values{place}"] = column.values.astype("S" if column.values.dtype == object else "i8")
            arrays[f"scale{place}"] = np.array(str(column.scale).encode())
    archive = BytesIO()
    np.savez(archive, **arrays)
    return archive.getvalue()


def unpack(form: str, content: bytes) -> Source:
    if form == "tree":
        return Source(tree=tree_from_json(json.loads(content)))
    with np.load(BytesIO(content)) as arrays:
        setting = from_json(json.loads(arrays["setting"].item()), Setting)

        def column(place: int) -> Column:
            scale = int(arrays[f"scale{place}"].item())
            return Column(arrays[f"codes{place}"], _integers(arrays[f"values{place}"]), scale)

        last = len(setting.features)
        target = Labels(arrays[f"codes{last}"], setting.classes) if setting.classes else column(last)
        features = {feature.name: column(place) for place, feature in enumerate(setting.features)}
    return Source(dataset=Dataset(setting, Columns(features, target)))


def _integers(values: NDArray[Any]) -> NDArray[Any]:
    return np.array(list(map(int, values.tolist())), object) if values.dtype.kind == "S" else values


def source_of(session: Session, course: Course, material_id: int | None) -> Source:
    """The class's material as it is now. For `None`, or one that has just gone, the built-in settings."""
    stored = _stored(session, course.id, material_id) if material_id else None
    return replace(stored or Source(), depth_counts=course.depth_counts)


def _stored(session: Session, course_id: int, material_id: int) -> Source | None:
    mine = (Material.id == material_id, Material.course_id == course_id)
    digest = session.scalar(select(Material.digest).where(*mine))
    # Held while loading, so that a class opening a quiz at once loads the data once.
    with _cache_lock:
        if digest not in _cache:
            row = session.execute(
                select(Material.digest, Material.form, Material.content).where(*mine)
            ).first()
            if row is None:
                return None
            digest = row.digest
            _cache[digest] = unpack(row.form, row.content), len(row.content)
        source, _ = _cache[digest] = _cache.pop(digest)
        while len(_cache) > 1 and (
            len(_cache) > CACHE_ENTRIES or sum(size for _, size in _cache.values()) > CACHE_BYTES
        ):
            del _cache[next(iter(_cache))]
    return source
