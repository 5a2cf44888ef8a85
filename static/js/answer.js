// A part left empty earns nothing, so Enter goes on to the next empty part before it sends the answer.

function isEmpty(field) {
  const controls = [...field.querySelectorAll("[name]")];
  const ticks = controls.filter((control) => ["radio", "checkbox"].includes(control.type));
  return ticks.length ? !ticks.some((tick) => tick.checked) : controls.some((control) => !control.value.trim());
}

document.addEventListener("keydown", (event) => {
  const here = event.target.closest("[data-field]");
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!here || !event.target.matches("input[name]")) return;
  const fields = [...event.target.form.querySelectorAll("[data-field]")];
  const place = fields.indexOf(here);
  const next = [...fields.slice(place + 1), ...fields.slice(0, place)].find(isEmpty);
  if (next) {
    event.preventDefault();
    next.querySelector("[name]").focus();
  }
});
