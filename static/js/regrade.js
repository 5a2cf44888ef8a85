// Moves a regrade's progress bar, and opens its next page when there is one.

const running = document.querySelector("#running");

async function look() {
  try {
    const reply = await fetch(running.dataset.progress, { redirect: "manual" });
    if (reply.status < 500) {
      const progress = reply.ok ? await reply.json() : {};
      if (progress.stage !== running.dataset.stage) return location.reload();
      running.querySelector("progress").value = progress.done;
    }
  } catch {
    // The server may be restarting. The regrade carries on when it is back.
  }
  setTimeout(look, 1000);
}

look();
