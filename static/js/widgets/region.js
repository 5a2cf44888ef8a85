// Keys for the signs and names in a region, and a preview of how the server reads the text.

import { button, html } from "./dom.js";
import { serverReading, spelt } from "./text.js";

export default function region(field) {
  const input = field.querySelector("[name]");
  const preview = html("p", { class: "w-preview", role: "status" });

  function type(word) {
    const [before, after] = [input.value.slice(0, input.selectionStart), input.value.slice(input.selectionEnd)];
    const text = `${/\S$/.test(before) ? " " : ""}${word}${after.startsWith(" ") ? "" : " "}`;
    input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  }

  const words = [...JSON.parse(field.dataset.names ?? "[]").map(spelt), "≤", "<", ">"];
  if (!("single" in field.dataset)) words.push("and");
  const keys = html("div", { class: "w-tools no-print", role: "group", "aria-label": "Keys" });
  keys.append(...words.map((word) => button(word, () => type(word), "w-tool")));
  // Focus stays in the text, so that a phone's keyboard stays open.
  keys.addEventListener("mousedown", (event) => event.preventDefault());
  input.parentNode.after(keys, preview);
  input.setSelectionRange(input.value.length, input.value.length);

  const ask = serverReading(input, (read, problem) => {
    const shownAlready = problem && field.querySelector(".problem")?.textContent === problem;
    preview.replaceChildren(...(read ? ["Read as ", html("strong", {}, read)] : [shownAlready ? "" : problem ?? ""]));
  });
  input.addEventListener("input", () => (input.value.trim() ? ask() : preview.replaceChildren()));
  ask();
}
