// Making elements, and the row of controls below a figure.

let ids = 0;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(text, act, style = "button small quiet") {
  const made = html("button", { type: "button", class: style }, text);
  made.addEventListener("click", act);
  return made;
}

/** A tree that has to scroll starts at its root. */
export function centreWideFigures(root) {
  for (const svg of root.querySelectorAll(".fig-wide")) {
    const [top, frame] = [svg.querySelector(".f-node") ?? svg, svg.parentNode].map((part) => part.getBoundingClientRect());
    svg.parentNode.scrollLeft += top.x + top.width / 2 - frame.x - frame.width / 2;
  }
}

/** Buttons of which one is pressed. `onPick` gets its index. */
export function switcher(name, labels, onPick) {
  const buttons = labels.map((label, index) => button(label, () => pick(index), "w-tool"));
  const group = html("div", { class: "w-tools", role: "group", "aria-label": name }, ...buttons);
  const show = (index) => buttons.forEach((each, place) => each.setAttribute("aria-pressed", place === index));
  function pick(index) {
    show(index);
    onPick(index);
  }
  show(0);
  return { group, pick, show };
}

/** Puts controls and a hint below the figure. With `keys`, the figure takes focus. Returns a way to speak. */
export function addControls(svg, { hint, keys, controls = [] }) {
  const help = html("p", { class: "w-hint", id: `widget-hint-${++ids}` }, hint);
  const spoken = html("p", { class: "visually-hidden", role: "status" });
  svg.after(html("div", { class: "w-bar no-print" }, ...controls, help, spoken));
  svg.classList.add("w-live");
  if (keys) {
    help.append(html("span", { class: "w-keys" }, ` ${keys}`));
    filled(svg, { tabindex: 0, role: "application", "aria-describedby": help.id }, []);
  }
  return (text) => (spoken.textContent = text);
}

/** Calls the action that is named for a key, unless the browser's own shortcuts have a claim. */
export function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/** Which of several fields a figure fills: the one last picked, or last focused. */
export function fieldSwitcher(fields, onChange) {
  const state = { index: 0, controls: [] };
  if (fields.length === 1) return state;
  const labels = fields.map((field) => field.querySelector("label, legend").textContent.split(":")[0]);
  const { group, pick } = switcher("The part to answer", labels, (index) => {
    state.index = index;
    onChange();
  });
  fields.forEach((field, index) => field.addEventListener("focusin", () => pick(index)));
  return Object.assign(state, { controls: [group], pick });
}
