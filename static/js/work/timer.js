// Counts down what the server last said was left. It never reads the device's clock, and never ends a quiz.

import { askClock } from "./server.js";

const ASK_EVERY_MS = 30000;
const ASK_AT_ZERO_MS = 3000;
const WARN_AT_MINUTES = [5, 1];

const timer = document.getElementById("timer");
const digits = timer?.querySelector("[role=timer]");
let endsAt = Infinity;
let askedAt = performance.now();
let asking = false;
let warned = Infinity;

export function secondsLeft() {
  return Math.max((endsAt - performance.now()) / 1000, 0);
}

export function setTimer(seconds) {
  endsAt = seconds === null ? Infinity : performance.now() + seconds * 1000;
  askedAt = performance.now();
  draw();
}

function draw() {
  if (!digits || endsAt === Infinity) return;
  const left = Math.ceil(secondsLeft());
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  digits.textContent = parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
  timer.classList.toggle("bad", left <= 60);
  const warning = WARN_AT_MINUTES.findLast((mark) => left <= mark * 60) ?? Infinity;
  if (warning < warned) {
    timer.querySelector("[role=status]").textContent = `Under ${warning} minute${warning === 1 ? "" : "s"} left.`;
  }
  warned = warning;
}

async function ask() {
  if (asking) return;
  asking = true;
  const reply = await askClock(timer.dataset.home);
  [asking, askedAt] = [false, performance.now()];
  if (reply.status === "over") location.assign(timer.dataset.home);
  else if (reply.status === "open") setTimer(reply.seconds_left);
}

if (timer) {
  setTimer(digits ? Number(timer.dataset.seconds) : null);
  setInterval(() => {
    draw();
    if (performance.now() - askedAt > (secondsLeft() ? ASK_EVERY_MS : ASK_AT_ZERO_MS)) ask();
  }, 250);
  // A sleeping phone stops counting.
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  addEventListener("online", ask);
}
