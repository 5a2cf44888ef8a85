// Notices about text that is not saved. All text goes in as text, never as markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", className: "button small", onclick }, label);
}

/** `answers` are [label, text] pairs. */
export function notice(title, text, answers, actions) {
  const rows = answers.flatMap(([label, typed]) => [
    element("dt", {}, label),
    element("dd", { className: "typed" }, typed || "(empty)"),
  ]);
  const made = element(
    "div",
    { className: "notice bad" },
    element("p", { className: "notice-title" }, title),
    element("p", {}, text),
    element("dl", { className: "facts" }, ...rows),
    element("div", { className: "row" }, ...actions),
  );
  document.getElementById("kept").append(made);
  return made;
}

export function signInLink() {
  return element("a", { href: `/sign-in?${new URLSearchParams({ next: location.pathname })}` }, "Sign in again");
}

/** Shows beside each field why it cannot be read, as a page from the server does. */
export function flagProblems(form, problems) {
  for (const field of form.querySelectorAll("[data-field]")) {
    const control = field.querySelector("[name]");
    const id = `${form.id}-${control.name}-problem`;
    const problem = problems[control.name];
    document.getElementById(id)?.remove();
    if (problem) field.append(element("p", { className: "problem", id }, problem));
    const described = [...field.querySelectorAll(".problem[id], .help[id]")].map((each) => each.id);
    control.setAttribute("aria-describedby", described.join(" "));
    control.setAttribute("aria-invalid", Boolean(problem));
  }
}
