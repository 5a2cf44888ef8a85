"""A figure and its text equivalent say the same, and neither says more than it was asked to."""

from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

from figures.bars import BarFigure
from figures.blocks import Outline, Table
from figures.leaf import LeafFigure
from figures.overlays import Region
from figures.plane import PlaneFigure, tree_and_plane
from figures.plot import Axis, PlotFigure, Steps
from figures.standalone import svg_file
from figures.tree import TreeFigure
from tests.support.gallery import gallery
from tests.support.geometry import words
from trees.box import Box, Interval
from trees.setting import Example, Feature, Setting
from trees.tree import Leaf, Node

SETTING = Setting((Feature("x1"), Feature("x2")), classes=("A", "B"))
NUMBERS = replace(SETTING, classes=(), unit="kg")
TREE = Node("x1", Fraction(7, 2), Leaf("A"), Node("x2", Fraction(4), Leaf("B"), Leaf("A")))


def shown(figure):
    return figure.svg(), figure.equivalent()


def table(figure, caption):
    return next(part for part in figure.equivalent() if isinstance(part, Table) and part.caption == caption)


def test_the_outline_gives_the_structure_and_no_more():
    lower = Outline("no: x₂ ≤ 4?", (Outline("yes: predict class B"), Outline("no: predict class A")))
    assert TreeFigure(TREE, SETTING).equivalent() == (
        Outline("x₁ ≤ 3.5?", (Outline("yes: predict class A"), lower)),
    )


def test_what_is_hidden_leaves_no_trace():
    other = Node("x2", Fraction(9), Leaf("B"), TREE.no)
    hidden = {(), ("yes",)}
    assert shown(TreeFigure(TREE, SETTING, hidden=hidden)) == shown(TreeFigure(other, SETTING, hidden=hidden))


def test_a_hidden_number_does_not_shade_the_others():
    def figure(value):
        tree = Node("x1", Fraction(1), Leaf(value), Node("x2", Fraction(4), Leaf("2"), Leaf("5")))
        return TreeFigure(tree, NUMBERS, hidden={("yes",)})

    assert shown(figure("1")) == shown(figure("90"))


def test_an_unshaded_plane_hides_the_predictions():
    other = replace(TREE, yes=Leaf("B"))
    assert shown(PlaneFigure(SETTING, tree=TREE, shaded=False)) == shown(
        PlaneFigure(SETTING, tree=other, shaded=False)
    )


def test_a_plane_does_not_tell_which_cut_came_first():
    def cut(at, yes, no):
        return Node("x1", Fraction(at), yes, no)

    one, other = (
        cut(2, Leaf("A"), cut(6, Leaf("B"), Leaf("A"))),
        cut(6, cut(2, Leaf("A"), Leaf("B")), Leaf("A")),
    )
    assert shown(PlaneFigure(SETTING, tree=one)) == shown(PlaneFigure(SETTING, tree=other))
    assert "data-" not in PlaneFigure(SETTING, tree=one).svg()


def test_a_merged_plane_shows_only_the_picture():
    a, b = Leaf("A"), Leaf("B")
    one = Node("x1", Fraction(3), a, Node("x2", Fraction(4), b, a))
    other = Node("x2", Fraction(4), Node("x1", Fraction(3), a, b), Node("x1", Fraction(8), a, a))
    figure = PlaneFigure(SETTING, tree=one, merged=True)
    assert shown(figure) == shown(replace(figure, tree=other))
    assert table(figure, "Cuts").rows == (("x₁ = 3", "x₂ as far as 4"), ("x₂ = 4", "x₁ from 3 on"))


def test_each_cut_stays_within_its_box():
    cuts = table(PlaneFigure(SETTING, tree=TREE), "Cuts")
    assert cuts.rows == (("x₁ = 3.5", "x₂ all the way"), ("x₂ = 4", "x₁ from 3.5 on"))


def test_the_first_wrong_turn_is_marked_once():
    figure = TreeFigure(TREE, SETTING, path=("no", "yes"), student_path=("no", "no", "yes"))
    assert figure.svg().count("f-cross-disc") == 1
    right, wrong = figure.equivalent()[0].children[1].children
    assert right.text.endswith("(on the right path)")
    assert wrong.text.endswith("(your first wrong turn leads here)")


def test_an_outlined_box_shows_who_owns_each_edge():
    box = Box({"x1": Interval(Fraction(2), Fraction(6), low_closed=True, high_closed=False)})
    figure = PlaneFigure(SETTING, regions=[Region(box, tone="wrong", name="your box")])
    drawn = {path.get("class"): path.get("d") for path in ElementTree.fromstring(figure.svg()).iter("path")}
    solid, dashed = (float(drawn[css][1:].split()[0]) for css in ("f-edge f-wrong", "f-edge f-open f-wrong"))
    assert solid < dashed
    assert figure.svg().count("f-arrow") == 2
    assert table(figure, "Boxes").rows == (("your box", "2 ≤ x₁ < 6", "any"),)


def test_a_long_fraction_is_marked_as_rounded():
    tree = Node("x1", Fraction(1), Leaf("5/3"), Leaf("-2.125"))
    assert {"≈ 1.67", "−2.125", "kg"} <= set(words(TreeFigure(tree, NUMBERS).svg()))


def test_points_that_coincide_each_show():
    twins = [Example({"x1": Fraction(2), "x2": Fraction(2)}, name) for name in "AB"]
    root = ElementTree.fromstring(PlaneFigure(SETTING, examples=twins).svg())
    starts = {path.get("d").split("m")[0] for path in root.findall("path") if "f-mark" in path.get("class")}
    assert len(starts) == 2


def test_a_step_includes_its_right_end():
    figure = PlotFigure(Axis("x"), Axis("y"), [Steps("tree", [Fraction(9, 2)], [Fraction(5, 3), 9])])
    assert table(figure, "tree").rows == (("up to and including 4.5", "1.67"), ("above 4.5", "9"))


def test_a_tree_on_three_features_comes_without_the_plane():
    assert len(tree_and_plane(TREE, SETTING)) == 2
    assert len(tree_and_plane(TREE, replace(SETTING, features=(*SETTING.features, Feature("x3"))))) == 1


def test_names_stay_text():
    name = '<b a="&">'
    setting = Setting((Feature(name), Feature("x\x002")), classes=(name, "B"))
    tree = Node(name, Fraction(3), Leaf(name), Leaf("B"))
    for figure in (
        TreeFigure(tree, setting, caption=name, input=name),
        PlaneFigure(setting, tree=tree, input=name),
        LeafFigure([name], setting),
        BarFigure(name, [(name, 1)]),
    ):
        assert name in words(figure.svg())


def test_figures_need_no_inline_style_and_no_ids():
    for figure in gallery(0):
        for element in ElementTree.fromstring(figure.svg()).iter():
            assert element.tag != "style"
            assert not {"style", "id"} & element.attrib.keys()


def test_a_file_carries_plain_colours_of_its_own():
    style, _, *figures = ElementTree.fromstring(svg_file(tree_and_plane(TREE, SETTING)))
    assert ".f-c0 { color: #0b6fb8; }" in style.text
    assert "var(" not in style.text
    tree, plane = figures
    assert int(tree.get("x")) + int(tree.get("width")) < int(plane.get("x"))
