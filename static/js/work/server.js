// Talking to the server. Every reply has a `status`; only the server's own JSON can say "saved".

const PATIENCE_MS = 12000;

async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.type === "opaqueredirect") return { status: "signed-out" };
    if (response.headers.get("Content-Type")?.startsWith("application/json")) return await response.json();
    const known = { 400: "old-token", 403: "signed-out", 404: "gone", 413: "too-long" };
    return { status: known[response.status] ?? "offline" };
  } catch {
    return { status: "offline" };
  }
}

let token = document.querySelector("[name=csrf_token]")?.value ?? "";

/** The time left. It also renews the page's CSRF token, which a fresh sign-in may have changed. */
export async function askClock(home) {
  const reply = await ask(`${home}/clock`);
  if (reply.csrf_token) {
    token = reply.csrf_token;
    for (const input of document.querySelectorAll("[name=csrf_token]")) input.value = token;
  }
  return reply;
}

/** Sends text as `device.js` keeps it. */
export async function sendCopy({ url, home, entries, seen, revision }) {
  const post = () => {
    const body = new URLSearchParams([...entries, ["_seen", seen.join(" ")], ["_revision", revision], ["csrf_token", token]]);
    // A keepalive request outlives its page, but may carry only 64 KB.
    return ask(url, { method: "POST", body, keepalive: String(body).length < 30000 });
  };
  let reply = token ? await post() : { status: "old-token" };
  if (reply.status === "old-token") {
    const clock = await askClock(home);
    reply = clock.csrf_token ? await post() : clock;
  }
  if (reply.status === "too-long") return { status: "refused", message: "That is too long to save." };
  return reply;
}
