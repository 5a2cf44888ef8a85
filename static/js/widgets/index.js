// Widgets only enhance: each fills a field's ordinary input, and redraws from what the input holds.

import { centreWideFigures } from "./dom.js";
import { linkViews } from "./linked.js";

const place = () => import("./place.js");
const pick = () => import("./pick.js");
const ON_TREES = { path: () => import("./walk.js"), choice: pick, choices: pick };
const ON_PLANES = {
  split: place, point: place, cuts: () => import("./cuts.js"), tree: () => import("./build.js"),
  choice: pick, choices: pick,
};

async function enhance(svg) {
  const form = svg.closest(".exercise")?.querySelector("form:has([data-field])");
  const fields = svg.dataset.input.split(" ")
    .map((name) => form?.querySelector(`[data-field]:has([name="${CSS.escape(name)}"]:enabled)`))
    .filter(Boolean);
  const load = (svg.dataset.plane ? ON_PLANES : ON_TREES)[fields[0]?.dataset.field];
  if (load) (await load()).default(svg, fields);
}

centreWideFigures(document);
linkViews(document);
document.querySelectorAll(".fig[data-input]").forEach(enhance);
for (const field of document.querySelectorAll('[data-field="region"]')) {
  import("./region.js").then((widget) => widget.default(field));
}
