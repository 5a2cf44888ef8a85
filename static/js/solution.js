// Shows a worked solution one step at a time, on one figure that changes with the step.

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function stepThrough(list) {
  const steps = [...list.children];
  const drawings = steps.map((step) => step.querySelector(".blocks"));
  const [stepper, side, stage] = ["stepper", "", "stage"].map((name) => element("div", name));
  const controls = element("div", "row");
  const back = element("button", "button small", "Back");
  const next = element("button", "button small primary", "Next step");
  const count = element("span", "small muted");
  const spoken = element("p", "visually-hidden");
  spoken.setAttribute("role", "status");
  let current = 0;

  function show(index) {
    current = Math.max(0, Math.min(index, steps.length - 1));
    // A step that draws nothing keeps the latest drawing in view.
    const drawing = drawings.slice(0, current + 1).findLast(Boolean) ?? drawings.find(Boolean);
    steps.forEach((step, place) => {
      step.hidden = place > current;
      if (place === current) step.setAttribute("aria-current", "step");
      else step.removeAttribute("aria-current");
      if (drawings[place]) drawings[place].hidden = drawings[place] !== drawing;
    });
    count.textContent = `Step ${current + 1} of ${steps.length}`;
    // Not `disabled`, which would drop the keyboard's focus.
    back.setAttribute("aria-disabled", current === 0);
    next.setAttribute("aria-disabled", current === steps.length - 1);
  }

  for (const [button, move] of [[back, -1], [next, 1]]) {
    button.type = "button";
    button.addEventListener("click", () => {
      show(current + move);
      spoken.textContent = `${count.textContent}. ${steps[current].textContent}`;
    });
  }
  list.replaceWith(stepper);
  controls.append(back, next, count);
  side.append(controls, list, spoken);
  stage.append(...drawings.filter(Boolean));
  stepper.append(side, ...(stage.children.length ? [stage] : []));
  show(0);
}

for (const list of document.querySelectorAll("[data-stepped]")) {
  if (list.children.length > 1 && list.querySelector(".blocks")) stepThrough(list);
}
