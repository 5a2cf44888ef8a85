// Keeps the live page's counts and table fresh, leaving its forms alone.

const EVERY_MS = 5000;
const keepFresh = document.getElementById("keep-fresh");
keepFresh.closest("label").hidden = false;

async function refresh() {
  const asOf = document.getElementById("as-of");
  try {
    const response = await fetch(keepFresh.dataset.url + location.search, { signal: AbortSignal.timeout(15000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("as-of")) throw new Error("Not the live page");
    for (const fresh of page.querySelectorAll("[data-live]")) replace(document.getElementById(fresh.id), fresh);
  } catch {
    asOf.classList.add("problem");
    asOf.textContent = "This page is out of date: Leafwalk is not answering, or you are signed out.";
  }
}

function replace(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  const scrolled = old.querySelector(".scroll")?.scrollLeft;
  old.replaceWith(fresh);
  fresh.querySelector(".scroll")?.scrollTo(scrolled, 0);
  if (!focused) return;
  const same = [...fresh.querySelectorAll(focused.tagName)].find((each) => each.href === focused.href);
  same?.focus({ preventScroll: true });
}

(async function loop() {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (keepFresh.checked && !document.hidden) await refresh();
  loop();
})();
