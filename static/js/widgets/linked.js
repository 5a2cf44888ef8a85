// Pointing at a node lights its box, and the other way round. A node is named by its turns, such as "nny".

import { onKeys } from "./dom.js";

export const nodeAt = (svg, path) => svg.querySelector(`.f-node[data-path="${path}"]`);

export function wordsOf(node) {
  return [...node.querySelectorAll("text")].map((line) => line.textContent).join(" ");
}

/** Lights a node, the branches that lead to it and the boxes below it. `null` puts the lights out. */
export function light(svg, path) {
  if (!svg.matches("[data-linked]")) return;
  const scope = svg.closest(".blocks, [data-figures]") ?? svg;
  for (const part of scope.querySelectorAll("[data-linked] [data-path]")) {
    const own = part.dataset.path;
    const lit = path !== null &&
      (part.matches(".f-area") ? own.startsWith(path) : part.matches(".f-turn") ? path.startsWith(own) : own === path);
    part.classList.toggle("w-on", lit);
  }
}

/** The arrow keys move about a tree: left for yes, right for no, and up for back. */
export function onTreeKeys(svg, current, move) {
  const down = (turn) => () => nodeAt(svg, current() + turn) && move(current() + turn);
  const up = () => move(current().slice(0, -1));
  onKeys(svg, { ArrowLeft: down("y"), y: down("y"), ArrowRight: down("n"), n: down("n"), ArrowUp: up, Backspace: up });
}

function explore(svg) {
  const boxes = [...svg.querySelectorAll(".f-area[data-path]")].map((box) => box.dataset.path);
  let path = boxes[0] ?? "";
  const move = (to) => light(svg, (path = to));
  const along = (by) => () => move(boxes.at((boxes.indexOf(path) + by) % boxes.length));
  if (boxes.length) onKeys(svg, { ArrowRight: along(1), ArrowUp: along(1), ArrowLeft: along(-1), ArrowDown: along(-1) });
  else onTreeKeys(svg, () => path, move);
  svg.tabIndex = 0;
  svg.addEventListener("focus", () => svg.matches(":focus-visible") && move(path));
}

export function linkViews(root) {
  for (const svg of root.querySelectorAll(".fig[data-linked]")) {
    svg.addEventListener("pointerover", ({ target }) => light(svg, target.closest("[data-path]")?.dataset.path ?? null));
    // A finger leaves as soon as it has tapped, so its light stays on.
    svg.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(svg, null));
    svg.addEventListener("blur", () => light(svg, null));
    if (!svg.dataset.input) explore(svg);
  }
}
