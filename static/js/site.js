// Copy buttons, and a question before a form that cannot be undone.

for (const button of document.querySelectorAll(".copy button")) {
  const code = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const word = button.firstElementChild;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      word.textContent = "Copied";
    } catch {
      // Over plain HTTP there is no clipboard, and the selection is the next best thing.
      word.textContent = "Selected";
    }
    setTimeout(() => (word.textContent = "Copy"), 2000);
  });
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
