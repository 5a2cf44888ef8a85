// Hands a quiz in only once this device holds nothing that the server lacks.

import { sendLeftovers } from "./leftovers.js";
import { signInLink } from "./notices.js";
import { askClock } from "./server.js";

const form = document.getElementById("hand-in");
const status = form.querySelector("[role=status]");

function stop(...words) {
  status.className = "problem";
  status.replaceChildren(...words);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const clock = await askClock(form.dataset.home);
  if (clock.status === "offline") return stop("Not handed in: there is no connection. Try again in a moment.");
  if (clock.status === "signed-out") return stop("Not handed in: you are signed out. ", signInLink());
  if ((await sendLeftovers()).left) return stop("Not handed in: first open or discard the unsaved answer above.");
  form.submit();
});
