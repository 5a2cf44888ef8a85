"""A teacher's pasted tree."""

from classroom.refusal import Refused
from exercises.stored import parse_json, tree_from_json
from sheets.limits import MAX_CLASSES, MAX_LABEL_LENGTH
from trees.box import Box
from trees.difference import reachable_leaves
from trees.inference import infer_setting
from trees.pasted import MAX_CHARACTERS, read_export_text
from trees.tree import Tree, depth, leaves

MAX_LEAVES, MAX_DEPTH = 24, 10


def read_tree(text: str) -> Tree:
    """From `export_text` or JSON, if it can be drawn on a page and read by hand."""
    try:
        tree = _from_json(text) if text.lstrip().startswith("{") else read_export_text(text)
    except ValueError as fault:
        raise Refused(str(fault)) from fault
    count, setting = len(leaves(tree)), infer_setting(tree)
    if count == 1:
        raise Refused("That tree is a single leaf. Paste one that asks a question.")
    if count > MAX_LEAVES or depth(tree) > MAX_DEPTH:
        raise Refused(
            f"That tree has {count} leaves and is {depth(tree)} questions deep. "
            f"For work by hand, the limits are {MAX_LEAVES} leaves and {MAX_DEPTH} questions."
        )
    if len(setting.classes) > MAX_CLASSES:
        raise Refused(f"A tree can have at most {MAX_CLASSES} classes.")
    names = [*setting.classes, *(feature.name for feature in setting.features)]
    if any(len(name) > MAX_LABEL_LENGTH or not name.isprintable() for name in names):
        raise Refused(f"A feature’s or class’s name is one line of at most {MAX_LABEL_LENGTH} characters.")
    if len(list(reachable_leaves(tree, Box()))) < count:
        raise Refused("No point can reach one of the leaves. Check the thresholds above it.")
    return tree


def _from_json(text: str) -> Tree:
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"The text is longer than {MAX_CHARACTERS:,} characters. Paste a smaller tree.")
    try:
        return tree_from_json(parse_json(text))
    except ValueError as fault:
        raise Refused(f"That JSON is not a tree: {fault}.") from fault
