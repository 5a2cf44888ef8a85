// Walking a tree by tapping its branches.

import { addControls, button, fieldSwitcher, shape } from "./dom.js";
import { light, nodeAt, onTreeKeys, wordsOf } from "./linked.js";
import { follow } from "./text.js";

function parse(text) {
  const turns = text.toLowerCase().split(/[\s,]+/).filter(Boolean);
  return turns.every((turn) => turn === "yes" || turn === "no") ? turns.map((turn) => turn[0]).join("") : undefined;
}

export default function walk(svg, fields) {
  const chosen = fieldSwitcher(fields, draw);
  const paths = fields.map((field) => follow(field, parse, draw));
  const current = () => paths[chosen.index].value;
  const back = button("Step back", () => go(current().slice(0, -1)));
  const say = addControls(svg, {
    hint: "Tap the branches that you take.",
    keys: "Press ← for yes, → for no and ↑ to go back.",
    controls: [...chosen.controls, back],
  });

  function draw() {
    for (const part of svg.querySelectorAll("[data-path]")) {
      part.classList.toggle("w-chosen", current() !== "" && current().startsWith(part.dataset.path));
    }
    back.setAttribute("aria-disabled", current() === "");
  }

  function go(path) {
    paths[chosen.index].write([...path].map((turn) => (turn === "y" ? "yes" : "no")).join(", "));
    light(svg, path || null);
    if (nodeAt(svg, path)) say(`At ${wordsOf(nodeAt(svg, path))}`);
  }

  for (const branch of svg.querySelectorAll(".f-turn > .f-branch")) {
    branch.after(shape("path", { class: "w-reach", d: branch.getAttribute("d") }));
  }
  svg.addEventListener("click", ({ target }) => {
    const part = target.closest("[data-path]");
    if (part) go(part.dataset.path);
  });
  onTreeKeys(svg, current, go);
}
