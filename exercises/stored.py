"""Parameters as JSON, with numbers as exact strings."""

from fractions import Fraction
from typing import Any, TypeVar

import cattrs

from trees.exact import read_exact, write_exact
from trees.tree import Leaf, Node, Tree

Stored = TypeVar("Stored")

_converter = cattrs.Converter(omit_if_default=False, unstruct_collection_overrides={tuple: list})
_converter.register_unstructure_hook(Fraction, write_exact)
_converter.register_structure_hook(Fraction, lambda text, _: read_exact(str(text)))
_converter.register_structure_hook_func(
    lambda wanted: wanted == Tree,
    lambda data, _: _converter.structure(data, Node if "feature" in data else Leaf),
)


def to_json(params: object) -> dict[str, Any]:
    data: dict[str, Any] = _converter.unstructure(params)
    return data


def from_json(data: object, wanted: type[Stored]) -> Stored:
    """Raises `ValueError`, naming the key at fault."""
    try:
        return _converter.structure(data, wanted)
    except cattrs.BaseValidationError as error:
        raise ValueError("; ".join(cattrs.transform_error(error, "params"))) from error
