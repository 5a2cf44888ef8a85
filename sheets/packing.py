"""A data set as bytes for the database, which load without building a single row.

Version 1 is the signature, a line of JSON with the setting and the shape of each column, and then
each column's arrays, little-endian: the rows' codes and, for numbers, the gaps between its values.
"""

import io
import json
from dataclasses import asdict
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trees.columns import Column, Columns, Labels
from trees.setting import Dataset, Feature, Setting

_SIGNATURE = b"leafwalk data set 1\n"


def pack(dataset: Dataset) -> bytes:
    setting = dataset.setting
    examples = Columns.of(setting, dataset.examples)
    shapes, arrays = [], []
    for column in [*(examples.features[feature.name] for feature in setting.features), examples.target]:
        shape: dict[str, Any] = {}
        shape["code_width"], codes = _narrow(column.codes)
        arrays.append(codes)
        if isinstance(column, Labels):
            shape["names"] = column.names
        else:
            first, last = int(column.values[0]), int(column.values[-1])
            # Every value and every gap fits in 64 bits if the ends fit in 63.
            big = max(-first, last) >= 2**62
            shape["gap_width"], gaps = _narrow(np.diff(column.values.astype(object if big else np.int64)))
            shape |= {"first": first, "count": len(column.values), "scale": column.scale, "big": big}
            arrays.append(gaps)
        shapes.append(shape)
    header = json.dumps({"setting": asdict(setting), "rows": len(examples), "columns": shapes}, default=str)
    return b"".join([_SIGNATURE, header.encode(), b"\n", *arrays])


def unpack(data: bytes) -> Dataset:
    stream = io.BytesIO(data)
    if stream.readline() != _SIGNATURE:
        raise ValueError("this is not a data set that this version of Leafwalk can read")
    header = json.loads(stream.readline())
    setting = _setting(**header["setting"])
    *shapes, last = header["columns"]
    features = {
        feature.name: _column(stream, header["rows"], shape)
        for feature, shape in zip(setting.features, shapes, strict=True)
    }
    if "names" in last:
        labels = Labels(_read(stream, header["rows"], last["code_width"]), tuple(last["names"]))
        return Dataset(setting, Columns(features, labels))
    return Dataset(setting, Columns(features, _column(stream, header["rows"], last)))


def _setting(features: list[dict[str, Any]], classes: list[str], **rest: str) -> Setting:
    for feature in features:
        feature.update({key: Fraction(feature[key]) for key in ("low", "high", "step")})
    return Setting(tuple(Feature(**feature) for feature in features), classes=tuple(classes), **rest)


def _column(stream: io.BytesIO, rows: int, shape: dict[str, Any]) -> Column:
    codes = _read(stream, rows, shape["code_width"])
    values = np.empty(shape["count"], object if shape["big"] else np.int64)
    values[0], values[1:] = shape["first"], _read(stream, shape["count"] - 1, shape["gap_width"])
    return Column(codes, np.cumsum(values), shape["scale"])


def _narrow(numbers: NDArray[Any]) -> tuple[int, bytes]:
    """Numbers from 0 up, each in as few bytes as the largest needs."""
    needed = -(-int(numbers.max(initial=0)).bit_length() // 8)
    if needed > 8:
        return needed, b"".join(number.to_bytes(needed, "little") for number in numbers)
    width = next(width for width in (1, 2, 4, 8) if width >= needed)
    return width, numbers.astype(f"<u{width}").tobytes()


def _read(stream: io.BytesIO, count: int, width: int) -> NDArray[Any]:
    data = stream.read(count * width)
    if width > 8:
        cells = np.frombuffer(data, f"V{width}", count).tolist()
        return np.array([int.from_bytes(cell, "little") for cell in cells], object)
    return np.frombuffer(data, f"<u{width}", count)
