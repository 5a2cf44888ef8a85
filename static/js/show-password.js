// Lets people see a password as they type it, so that none has to be typed twice.

for (const input of document.querySelectorAll("input[type=password]")) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button quiet small show-password",
  });
  const show = (visible) => {
    input.type = visible ? "text" : "password";
    button.textContent = visible ? "Hide" : "Show";
  };
  show(false);
  button.addEventListener("click", () => show(input.type === "password"));
  // A browser remembers what is sent from a plain text box.
  input.form.addEventListener("submit", () => show(false));
  const box = Object.assign(document.createElement("div"), { className: "password-box" });
  input.replaceWith(box);
  box.append(input, button);
}
