// Saves an answer as it is typed. Until the server confirms it, the text is also kept on the device.

import { forget, keep, kept } from "./device.js";
import { button, flagProblems, notice, signInLink } from "./notices.js";
import { askClock, sendCopy } from "./server.js";
import { secondsLeft, setTimer } from "./timer.js";

const PAUSE_MS = 900;
const LONGEST_PAUSE_MS = 5000;
const RETRY_MS = [1000, 2000, 4000, 8000];
const MOST_UNCONFIRMED = 200;

const form = document.getElementById("answer");
const status = document.getElementById("save-status");
const seenInput = form.elements._seen;

let seen = [seenInput.value];
let entries = "unsaved" in form.dataset ? [] : asServed();
let unsaved = null; // The newest text, while the server has not confirmed it.
let onDevice = false;
let sending = null;
let conflict = null;
let failures = 0;
let waitingSince = null;
let timeout = null;
let cleared = false;

function isAnswer(name) {
  return name !== "csrf_token" && !name.startsWith("_");
}

function typed(source = form) {
  // Line ends are written as a form sends them, so that both ways give the same text.
  return [...new FormData(source)].filter(([name]) => isAnswer(name)).map(([name, text]) => [name, text.replace(/\r?\n/g, "\r\n")]);
}

// The student may have begun typing before this script arrived.
function asServed() {
  const served = form.cloneNode(true);
  served.reset();
  return typed(served);
}

function say(tone, ...words) {
  status.className = `save-status ${tone}`;
  status.replaceChildren(...words);
}

function newRevision() {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function noteChange() {
  if (JSON.stringify(typed()) === JSON.stringify(entries)) return;
  entries = typed();
  const { saveUrl: url, home, title } = form.dataset;
  // `seen` is shared, so the copy learns of every revision that is sent.
  unsaved = { url, home, title, page: form.action, entries, seen, revision: newRevision() };
  onDevice = keep(unsaved);
  if (conflict || failures) return;
  say("plain", "Saving…");
  waitingSince ??= performance.now();
  const hurry = secondsLeft() < 10 || performance.now() - waitingSince > LONGEST_PAUSE_MS;
  saveIn(hurry ? 0 : PAUSE_MS);
}

function saveIn(milliseconds) {
  clearTimeout(timeout);
  timeout = setTimeout(save, milliseconds);
}

/** Resolves to whether everything typed is saved. One request is on its way at a time. */
export function save() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

async function sendAll() {
  noteChange();
  while (unsaved && !conflict) {
    const copy = unsaved;
    waitingSince = null;
    if (!seen.includes(copy.revision)) seen.push(copy.revision);
    if (seen.length > MOST_UNCONFIRMED) seen.splice(MOST_UNCONFIRMED / 2, 1);
    onDevice = keep(copy);
    const reply = await sendCopy(copy);
    if (reply.status !== "saved") {
      failed(reply);
      break;
    }
    confirmed(copy, reply);
  }
  return !unsaved;
}

function confirmed(copy, reply) {
  failures = 0;
  seen.splice(0, seen.length, reply.revision);
  seenInput.value = reply.revision;
  setTimer(reply.seconds_left);
  if (unsaved !== copy) return keep(unsaved);
  unsaved = null;
  forget(copy);
  flagProblems(form, reply.problems);
  if (Object.keys(reply.problems).length) say("warn", "Saved, but part of it cannot be read");
  else say("good", "Saved");
  const stop = document.getElementById("timer") && document.querySelector(".stops [aria-current]");
  if (stop) {
    stop.className = reply.stop.tone;
    stop.setAttribute("aria-label", `Question ${stop.textContent}: ${reply.stop.label}`);
  }
}

function failed(reply) {
  if (reply.status === "stale") return askWhichToKeep(reply);
  const where = onDevice ? "Your answer is kept on this device." : "Keep this page open.";
  if (reply.status === "refused") say("bad", `Not saved. ${reply.message}`);
  else if (reply.status === "signed-out") say("bad", `Not saved: you are signed out. ${where} `, signInLink());
  else if (reply.status === "gone") say("bad", `Not saved: this question has changed, or someone else is signed in. ${where}`);
  else say("warn", `Not saved yet: no connection. ${where} Trying again…`);
  // Even a refusal can end, as when time is added. The jitter keeps a whole hall from retrying at once.
  saveIn(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2));
}

function askWhichToKeep(reply) {
  say("bad", "Not saved: this page was out of date. Choose which answer to keep.");
  const theirs = button("Keep the saved answer", () => {
    forget(unsaved);
    unsaved = null;
    location.assign(form.action);
  });
  const mine = button("Replace it with this page’s", () => {
    conflict.remove();
    conflict = null;
    seen.push(reply.revision);
    save();
  });
  conflict = notice("This page was out of date", `${reply.message} It is:`, reply.newer, [theirs, mine]);
}

function restore(copy) {
  const controls = [...form.elements].filter(({ name }) => name && isAnswer(name));
  const texts = new URLSearchParams(copy.entries);
  for (const control of controls) {
    const values = texts.getAll(control.name);
    if (["radio", "checkbox"].includes(control.type)) control.checked = values.includes(control.value);
    else control.value = values[controls.filter(({ name }) => name === control.name).indexOf(control)] ?? "";
  }
  [seen, entries, unsaved] = [copy.seen, typed(), copy];
  for (const control of controls) control.dispatchEvent(new Event("input", { bubbles: true }));
  say("plain", "Saving what this device had kept…");
  save();
}

// The page is left only once its text is safe, and only for a server that can be reached.
async function leave(event) {
  if (cleared) return;
  event.preventDefault();
  const { submitter } = event;
  const href = submitter?.dataset.href;
  if (!(await save())) return conflict?.scrollIntoView({ block: "nearest" });
  const { status: reached } = href && navigator.onLine ? { status: "open" } : await askClock(form.dataset.home);
  if (reached === "offline") return say("warn", "Saved, but there is no connection now. Try again in a moment.");
  if (reached === "signed-out") return say("bad", "Saved, but you are now signed out. ", signInLink());
  if (href) return location.assign(href);
  cleared = true;
  form.requestSubmit(submitter);
  cleared = false;
}

for (const plain of form.querySelectorAll("[data-without-script]")) plain.hidden = true;
form.addEventListener("input", noteChange);
form.addEventListener("change", noteChange);
form.addEventListener("submit", leave);
addEventListener("online", save);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => unsaved && !onDevice && event.preventDefault());

const copy = kept(form.dataset.saveUrl);
if (copy) restore(copy);
else if (!seenInput.value) say("plain", "Your answer is saved as you type");
noteChange();
