// Ticking an option by tapping its letter on the figure. The keyboard has the ticks themselves.

import { addControls, fieldSwitcher } from "./dom.js";

export default function pick(svg, fields) {
  const chosen = fieldSwitcher(fields, draw);
  const targets = [...svg.querySelectorAll(".f-letter")].map((letter) => ({
    letter: letter.textContent,
    part: letter.closest(".f-node") ?? letter.parentNode,
  }));
  const ticks = () => [...fields[chosen.index].querySelectorAll("input")];
  const tickOf = (letter) => ticks().find((tick) => tick.value.split(" ").at(-1) === letter);

  function draw() {
    for (const { letter, part } of targets) {
      part.classList.toggle("w-chosen", Boolean(tickOf(letter)?.checked));
      part.classList.toggle("w-target", Boolean(tickOf(letter)));
    }
  }

  for (const { letter, part } of targets) part.addEventListener("click", () => tickOf(letter)?.click());
  for (const field of fields) field.addEventListener("input", draw);
  addControls(svg, { hint: "Tap a letter to pick it.", controls: chosen.controls });
  draw();
}
