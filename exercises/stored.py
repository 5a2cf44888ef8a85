"""Parameters as JSON, with numbers as exact strings.

Teachers write this JSON by hand, so nothing is coerced: a value of the wrong sort is refused.
"""

import json
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, get_args, get_origin

import cattrs
import cattrs.cols

from trees.exact import read_exact, write_exact
from trees.tree import Leaf, Node, Tree

MAX_JSON_LENGTH = 1_000_000
MAX_LIST_LENGTH = 2_000
MAX_TEXT_LENGTH = 500
MAX_TREE_DEPTH = 40
MAX_TREE_NODES = 1_023
FAULTS_SHOWN = 3


def parse_json(text: str) -> Any:
    """JSON whose decimals keep their digits and never pass through a float. Raises `ValueError`."""
    if len(text) > MAX_JSON_LENGTH:
        raise ValueError(f"the JSON is longer than {MAX_JSON_LENGTH:,} characters")
    try:
        return json.loads(text, parse_float=_decimal, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not JSON: {error.msg} (character {error.pos + 1})") from error
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error


def to_json(params: object) -> dict[str, Any]:
    """Parameters, or a tree, as JSON data."""
    data: dict[str, Any] = _converter.unstructure(params)
    return data


def from_json[Stored](data: object, wanted: type[Stored]) -> Stored:
    """Raises `ValueError`, naming the key at fault."""
    if not isinstance(data, dict):
        raise ValueError("params: expected an object")
    try:
        return _converter.structure(data, wanted)
    except cattrs.BaseValidationError as error:
        faults = [fault.rpartition(" @ ") for fault in cattrs.transform_error(error, "params", _cause)]
        shown = [f"{place[:80]}: {cause}" for cause, _, place in faults[:FAULTS_SHOWN]]
        raise ValueError("; ".join(shown)) from error


def tree_from_json(data: object) -> Tree:
    """A tree from parsed JSON, within the limits of depth and size. Raises `ValueError` with the cause."""
    nodes = 0

    def build(node: object, depth: int) -> Tree:
        nonlocal nodes
        nodes += 1
        if depth > MAX_TREE_DEPTH or nodes > MAX_TREE_NODES:
            raise ValueError(f"a tree may be {MAX_TREE_DEPTH} questions deep, with {MAX_TREE_NODES:,} nodes")
        if not isinstance(node, dict):
            raise ValueError("each node of a tree is an object")
        if node.keys() >= _QUESTION_KEYS:
            yes, no = build(node["yes"], depth + 1), build(node["no"], depth + 1)
            return Node(_name(node["feature"]), _number(node["threshold"]), yes, no)
        if "value" in node and _QUESTION_KEYS.isdisjoint(node):
            return Leaf(_name(node["value"]))
        raise ValueError('a node needs "feature", "threshold", "yes" and "no", or for a leaf "value"')

    return build(data, 0)


_QUESTION_KEYS = frozenset({"feature", "threshold", "yes", "no"})


def _tree_to_json(tree: Tree) -> dict[str, Any]:
    if isinstance(tree, Leaf):
        return {"value": tree.value}
    branches = {"yes": _tree_to_json(tree.yes), "no": _tree_to_json(tree.no)}
    return {"feature": tree.feature, "threshold": write_exact(tree.threshold), **branches}


def _decimal(digits: str) -> Decimal:
    read_exact(digits)
    return Decimal(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:40]!r} is given twice")
        found[key] = value
    return found


def _text(value: object, _: object = None) -> str:
    if type(value) is str:
        if len(value) > MAX_TEXT_LENGTH:
            raise ValueError(f"text may be up to {MAX_TEXT_LENGTH} characters long")
        return value
    if type(value) is int or type(value) is Decimal:
        return _text(f"{Decimal(value):f}")
    raise ValueError('expected text in quotes, such as "3.5"')


def _name(value: object) -> str:
    if not (text := _text(value)).strip():
        raise ValueError("a feature's name or a leaf's value is empty")
    return text


def _number(value: object, _: object = None) -> Fraction:
    return read_exact(_text(value))


def _only(sort: type, description: str) -> Callable[[object, object], object]:
    def check(value: object, _: object) -> object:
        if type(value) is not sort:
            raise ValueError(f"expected {description}")
        return value

    return check


def _is_list(sort: object) -> bool:
    return get_origin(sort) is tuple and get_args(sort)[-1:] == (...,)


def _lists_only(wanted: Any) -> Callable[[object, object], object]:
    """cattrs alone would take the text "abc" for the list a, b, c."""
    structure = cattrs.cols.homogenous_tuple_structure_factory(wanted, _converter)

    def check(value: object, _: object) -> object:
        if not isinstance(value, list) or len(value) > MAX_LIST_LENGTH:
            raise ValueError(f"expected a list of up to {MAX_LIST_LENGTH:,} items")
        return structure(value, wanted)

    return check


def _cause(error: BaseException, wanted: type | None) -> str:
    return str(error) if type(error) is ValueError else cattrs.v.format_exception(error, wanted)


_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list, Mapping: dict})
_converter.register_unstructure_hook(Fraction, write_exact)
_converter.register_unstructure_hook_func(lambda sort: sort in (Tree, Leaf, Node), _tree_to_json)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(Fraction, _number)
_converter.register_structure_hook(int, _only(int, "a whole number"))
_converter.register_structure_hook(bool, _only(bool, "true or false"))
_converter.register_structure_hook_func(lambda sort: sort == Tree, lambda data, _: tree_from_json(data))
_converter.register_structure_hook_func(
    lambda sort: sort == Tree | None, lambda data, _: None if data is None else tree_from_json(data)
)
_converter.register_structure_hook_factory(_is_list, _lists_only)
