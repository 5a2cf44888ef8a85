// Sends text that other questions left on this device, and shows whatever the server will not take.

import { forget, keptUnder } from "./device.js";
import { button, element, notice } from "./notices.js";
import { sendCopy } from "./server.js";

const RETRY_MS = 5000;
const { under } = document.getElementById("kept").dataset;
const ownUrl = document.getElementById("answer")?.dataset.saveUrl;
const shown = new Map();

function show(copy, why) {
  if (shown.has(copy.url)) return;
  const discard = button("Discard it", () => settle(copy));
  const open = element("a", { className: "button small", href: copy.page }, "Open the question");
  shown.set(copy.url, notice(`${copy.title} is not saved`, `${why} This device still holds:`, copy.entries, [open, discard]));
}

function settle(copy) {
  forget(copy);
  shown.get(copy.url)?.remove();
  shown.delete(copy.url);
}

/** Says how many were saved, and how many are left. */
export async function sendLeftovers() {
  const count = { saved: 0, left: 0 };
  let again = false;
  for (const copy of keptUnder(under).filter(({ url }) => url !== ownUrl)) {
    const reply = await sendCopy(copy);
    if (reply.status === "saved") {
      settle(copy);
      count.saved += 1;
    } else {
      show(copy, reply.message ?? "It has not reached Leafwalk yet.");
      count.left += 1;
      again ||= reply.status === "offline";
    }
  }
  if (again) setTimeout(sendLeftovers, RETRY_MS);
  return count;
}
