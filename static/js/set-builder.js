// The set builder: rows that move without a page load, a running total, and finding students.

const form = document.querySelector("#builder");
const counted = (number, noun) => `${+number.toFixed(2)} ${noun}${number === 1 ? "" : "s"}`;
let unsaved = false;
let arranging = false;

function say(id, text) {
  const status = form.querySelector(id);
  if (status && status.textContent !== text) status.textContent = text;
}

function showTotals() {
  let questions = 0;
  let points = 0;
  for (const line of form.querySelectorAll(".line")) {
    const [count, each] = ["count", "points"].map((name) => +line.querySelector(`[name$="-${name}"]`).value);
    questions += count;
    points += count * each;
  }
  say("#total", `${counted(questions, "question")}, ${counted(points, "point")}${unsaved ? ". Not saved yet" : ""}`);
  say("#ticked", `${counted(form.querySelectorAll("[name=who]:checked").length, "student")} chosen`);
}

function changed() {
  unsaved = true;
  showTotals();
}

async function arrange(button) {
  const body = new URLSearchParams(new FormData(form, button));
  const reply = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const lines = reply && new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#lines");
  if (!lines) return say("#total", "That did not go through. Check that you are online and signed in, then try again.");
  const next = lines.querySelector("[autofocus]");
  form.querySelector("#lines").replaceWith(lines);
  next?.focus();
  changed();
}

function findStudents(tools) {
  const search = tools.querySelector("input");
  const rows = [...form.querySelectorAll(".student-list label")];
  tools.hidden = false;
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", (event) => {
    event.stopPropagation();
    const wanted = search.value.trim().toLowerCase();
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
  tools.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    for (const row of rows) if (!row.hidden) row.control.checked = target.value === "tick";
    changed();
  });
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    // A box of another mode is out of sight, where a browser could not say what is wrong with it.
    if (target.name === "mode") {
      for (const box of form.querySelectorAll("[data-modes] :invalid")) if (!box.offsetParent) box.value = "";
    }
    changed();
  });
  form.addEventListener("submit", async (event) => {
    if (event.submitter?.name !== "arrange") return (unsaved = false);
    event.preventDefault();
    if (arranging) return;
    arranging = true;
    await arrange(event.submitter).finally(() => (arranging = false));
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  const tools = form.querySelector("#student-tools");
  if (tools) findStudents(tools);
  showTotals();
}
