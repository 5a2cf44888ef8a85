// Building a tree on the plane: cut a box in two, and label each box.

import { addControls, button, html, onKeys, shape, switcher } from "./dom.js";
import { KEYS, Surface, cutTool } from "./surface.js";
import { NUMBER, follow, toNumber } from "./text.js";
import { BLANK, classText, parseTree, questionText, writeTree } from "./tree-text.js";

const EVERYWHERE = [[-Infinity, Infinity], [-Infinity, Infinity]];

/** Each node with its box, parents first. */
function* boxes(node, box = EVERYWHERE) {
  yield { node, box };
  if (!node.yes) return;
  const [[low, high], at] = [box[node.axis], toNumber(node.at)];
  yield* boxes(node.yes, box.with(node.axis, [low, Math.min(at, high)]));
  yield* boxes(node.no, box.with(node.axis, [Math.max(at, low), high]));
}

function replaced(tree, node, by) {
  if (tree === node) return by;
  return tree.yes ? { ...tree, yes: replaced(tree.yes, node, by), no: replaced(tree.no, node, by) } : tree;
}

export default function build(svg, [field]) {
  const surface = new Surface(svg);
  const parse = (text) => parseTree(text || field.dataset.start || "?", surface);
  const built = follow(field, parse, draw);
  const number = html("input", { type: "text", class: "w-number", "aria-label": "The number to label a box with" });
  const labels = surface.classes.length ? surface.classes.map((name) => `Label ${name}`) : ["Label with"];
  let tool = 0;
  const tools = switcher("Tool", [cutTool(surface, 0), cutTool(surface, 1), ...labels], (picked) => (tool = picked));
  const outline = html("div", { class: "outline w-outline" });
  const say = addControls(svg, {
    hint: "Pick a tool, then tap a box to cut it or to label it.",
    keys: `${KEYS} Keys 1 to ${Math.min(labels.length + 2, 9)} pick a tool.`,
    controls: [tools.group, button("Undo", built.undo), button("Start again", () => built.write(""))],
  });
  if (!surface.classes.length) tools.group.append(number);
  number.addEventListener("focus", () => tools.pick(2));
  field.append(outline);

  const rectangle = (box, style) => {
    const [[left, right], [bottom, top]] = box.map((side, axis) => side.map((end) => surface.pixel(axis, end)));
    return shape("rect", { class: style, x: left, y: top, width: right - left, height: bottom - top });
  };

  function lines(node, turn = "") {
    const text = turn + (node.yes ? `${questionText(node, surface)}?` : node.value === "?" ? "no label yet" : node.value);
    return html("li", {}, text, ...(node.yes ? [html("ul", {}, lines(node.yes, "yes: "), lines(node.no, "no: "))] : []));
  }

  function draw() {
    const all = [...boxes(built.value)].filter(({ box }) => box.every(([low, high]) => low < high));
    const cuts = all.filter(({ node }) => node.yes);
    surface.drawing.replaceChildren(...cuts.map(({ node, box }) => surface.line(node.axis, toNumber(node.at), box[1 - node.axis])));
    for (const { node, box } of all.filter(({ node }) => !node.yes && (cuts.length || node.value !== "?"))) {
      const [[left, right], [bottom, top]] = box.map((side, axis) => side.map((end) => surface.pixel(axis, end)));
      const style = node.value === "?" ? "w-tag w-blank" : "w-tag";
      surface.tag(surface.drawing, (left + right) / 2, Math.min(top + 12, (top + bottom) / 2), node.value, style);
    }
    outline.replaceChildren(...(built.value.yes ? [html("ul", {}, lines(built.value))] : []));
  }

  /** What the tool would do at a place: the leaf there, what would replace it, and how to show and say that. */
  function plan(place, exact) {
    const inside = ({ node, box }) => !node.yes && box.every(([low, high], axis) => low < exact[axis] && exact[axis] <= high);
    const { node, box } = [...boxes(built.value)].find(inside);
    if (tool < 2) {
      const [[low, high], at] = [box[tool], place[tool]];
      if (at <= low || at >= high) return { shapes: [], words: "There is a cut here already" };
      const by = { axis: tool, at: `${at}`, yes: { ...BLANK }, no: { ...BLANK } };
      return { node, by, shapes: [surface.line(tool, at, box[1 - tool], "w-aim")], words: questionText(by, surface) };
    }
    const typed = number.value.trim().replace("−", "-");
    const value = surface.classes.length ? classText(surface.classes[tool - 2]) : typed.match(`^${NUMBER}$`)?.[0];
    if (!value) return { shapes: [], words: "Type a number first, such as 2.5" };
    return { node, by: { value }, shapes: [rectangle(box, "w-aim")], words: `${value} at ${surface.describe(place)}` };
  }

  const shortcuts = [0, 1, ...labels.map((_, index) => index + 2)].map((index) => [index + 1, () => tools.pick(index)]);
  onKeys(svg, { ...Object.fromEntries(shortcuts), Backspace: built.undo });
  surface.listen({
    say,
    aim: plan,
    tap(place, exact) {
      const { node, by, words } = plan(place, exact);
      if (by) built.write(writeTree(replaced(built.value, node, by), surface));
      else if (tool >= 2) number.focus();
      say(by ? `Placed ${words}` : words);
    },
  });
}
