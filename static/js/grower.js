// The grower without page loads. The server does all the maths; this asks it, and swaps in what it draws.

import { addControls, centreWideFigures, html, switcher } from "./widgets/dom.js";
import { linkViews } from "./widgets/linked.js";
import { KEYS, Surface, cutTool } from "./widgets/surface.js";

const grower = document.querySelector(".grower");
const limits = document.getElementById("limits");
const plane = () => grower.querySelector(".fig-plane");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const waiting = [];
let state = grower.dataset.state;
let tool = 0;
let surface;

/** Actions run in order, each on the state that the last one left. A slider's newest value is enough. */
async function act(values) {
  if (values.do === "limit" && waiting.length > 1 && waiting.at(-1).do === "limit") waiting.pop();
  if (waiting.push(values) > 1) return;
  grower.setAttribute("aria-busy", true);
  for (; waiting.length; waiting.shift()) {
    const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(state)), ...waiting[0] });
    try {
      const reply = await fetch(`${location.pathname}?${query}`);
      show(new DOMParser().parseFromString(await reply.text(), "text/html"));
    } catch {
      const message = "The server did not answer. Your tree is safe, so try again.";
      document.getElementById("news").replaceChildren(html("p", { class: "notice warn" }, message));
    }
  }
  grower.removeAttribute("aria-busy");
}

function show(page) {
  state = page.querySelector(".grower").dataset.state;
  history.replaceState(null, "", `?${state}`);
  const focused = document.activeElement;
  const [home, onPlane] = [focused.closest("[data-swap]"), focused === plane()];
  const before = new Map(treeParts(".f-node").map((node) => [node.dataset.path, node.getBoundingClientRect()]));
  for (const part of grower.querySelectorAll("[data-swap]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  enhance();
  if (!focused.isConnected) {
    (onPlane ? plane() : home.querySelector("button") ?? plane()).focus({ preventScroll: true });
  }
  if (!calm.matches) animate(before);
}

const treeParts = (selector) => [...grower.querySelectorAll(`.fig-tree ${selector}`)];

/** Nodes slide to their new places, new ones fade in, and a dropped point's walk lights up from the top. */
function animate(before) {
  const timing = { duration: 280, easing: "ease-out", fill: "backwards" };
  let moved = false;
  for (const node of treeParts(".f-node")) {
    const [old, now, zoom] = [before.get(node.dataset.path), node.getBoundingClientRect(), node.getScreenCTM().a];
    const shift = old && [(old.x + old.width / 2 - now.x - now.width / 2) / zoom, (old.y - now.y) / zoom];
    if (shift && Math.hypot(...shift) < 1) continue;
    moved = true;
    node.animate(shift ? { transform: [`translate(${shift[0]}px, ${shift[1]}px)`, "none"] } : { opacity: [0, 1] }, timing);
  }
  for (const turn of treeParts(moved ? ".f-turn" : ".f-lit")) {
    turn.animate({ opacity: [moved ? 0 : 0.25, 1] }, { ...timing, delay: moved ? 150 : turn.dataset.path.length * 180 });
  }
}

/** The drawn box that a place lies in. */
function boxAt(place) {
  const [x, y] = [0, 1].map((axis) => surface.pixel(axis, place[axis]));
  const boxes = [...plane().querySelectorAll(".f-area[data-path]")].map((box) => box.getBBox());
  return boxes.find((box) => x >= box.x && x <= box.x + box.width + 0.1 && y >= box.y - 0.1 && y <= box.y + box.height);
}

function enhance() {
  const cursor = surface?.cursor;
  centreWideFigures(grower);
  linkViews(grower);
  surface = new Surface(plane());
  surface.cursor = cursor ?? surface.cursor;
  const cutting = () => tool < surface.axes.length;
  const tools = switcher("Tool", [...surface.axes.map((_, axis) => cutTool(surface, axis)), "Drop a point"], (picked) => {
    tool = picked;
  });
  tools.show(tool);
  const say = addControls(plane(), { hint: "Pick a tool, then tap the plane.", keys: KEYS, controls: [tools.group] });
  surface.listen({
    say,
    aim(place, exact) {
      if (!cutting()) return { shapes: [], words: surface.describe(place) };
      const [line, box] = [surface.line(tool, place[tool], undefined, "w-aim"), boxAt(exact)];
      const at = surface.pixel(tool, place[tool]);
      if (box) line.setAttribute("d", tool ? `M${box.x} ${at}h${box.width}` : `M${at} ${box.y}v${box.height}`);
      return { shapes: [line], words: `${surface.names[tool]} ≤ ${place[tool]}` };
    },
    tap(place, exact) {
      const at = (values) => Object.fromEntries(values.map((value, axis) => [`at${axis}`, +value.toPrecision(10)]));
      act(cutting() ? { do: "cut", axis: tool, threshold: place[tool], ...at(exact) } : { do: "drop", ...at(place) });
    },
  });
}

function entries(form) {
  const controls = [...form.querySelectorAll("select, input:not([type=hidden])")];
  return Object.fromEntries(controls.map((control) => [control.name, control.value]));
}

grower.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = event.submitter;
  act({ ...entries(event.target), do: value });
  // A typed cut or point shows its effect further up the page.
  if (value === "cut" || value === "drop") {
    document.getElementById("news").scrollIntoView({ block: "end", behavior: calm.matches ? "instant" : "smooth" });
  }
});
limits.addEventListener("input", ({ target }) => {
  target.labels[0].querySelector("[data-value]").textContent = target.value;
  act({ ...entries(limits), do: "limit" });
});
enhance();
