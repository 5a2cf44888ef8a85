// Text that the server has not confirmed yet, kept on this device under its user's id.

const prefix = `leafwalk:${document.getElementById("kept").dataset.user}:`;

// Storage can be switched off or full. Then the text lives only as long as its page.
function orElse(fallback, action) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export function keep(copy) {
  return orElse(false, () => (localStorage.setItem(prefix + copy.url, JSON.stringify(copy)), true));
}

export function kept(url) {
  return orElse(null, () => JSON.parse(localStorage.getItem(prefix + url)));
}

/** Newer text, as from another tab, stays. */
export function forget(copy) {
  if (kept(copy.url)?.revision === copy.revision) localStorage.removeItem(prefix + copy.url);
}

export function keptUnder(address) {
  const keys = orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(`${prefix}${address}/`));
  return keys.map((key) => kept(key.slice(prefix.length))).filter(Boolean);
}
