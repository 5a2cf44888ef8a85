// A field's text. Widgets read only the tidy form that they and the server write; the server reads the rest.

const PAUSE = 300;
export const NUMBER = String.raw`-?\d+(?:[./]\d+)?`;

export function toNumber(text) {
  const [top, bottom = 1] = text.split("/");
  return top / bottom;
}

/** A name that could be mistaken for syntax goes in quotes. */
export const spelt = (name) => (/\p{L}/u.test(name) && !/^(if\b|not\b|[([{?])/i.test(name) ? name : `"${name}"`);

export const anyOf = (names) =>
  names.toSorted((a, b) => b.length - a.length).map((name) => name.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")).join("|");

export function setText(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Gives a function that, after a pause in typing, tells `onRead` how the server reads the input. */
export function serverReading(input, onRead) {
  const url = input.form.dataset.readUrl;
  let timer;
  async function ask() {
    const asked = input.value;
    if (!url || !asked.trim()) return;
    try {
      const reply = await fetch(url, { method: "POST", body: new URLSearchParams(new FormData(input.form)) });
      const { read, problems } = await reply.json();
      if (input.value === asked) onRead(read[input.name], problems[input.name]);
    } catch {
      // Offline, there is no preview. The answer can still be typed and sent.
    }
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  };
}

/** Keeps `value` in step with a field. `parse` gives undefined for text that it does not know. */
export function follow(field, parse, onChange) {
  const input = field.querySelector("[name]");
  const earlier = [];
  const bound = {
    value: parse(""),
    write(text) {
      if (text === input.value) return;
      earlier.push(input.value);
      setText(input, text);
    },
    undo: () => earlier.length && setText(input, earlier.pop()),
  };
  function take(text) {
    const value = text === undefined ? undefined : parse(text.trim());
    if (value === undefined) return false;
    bound.value = value;
    onChange();
    return true;
  }
  const askServer = serverReading(input, take);
  const update = () => take(input.value) || askServer();
  input.addEventListener("input", update);
  queueMicrotask(update);
  return bound;
}
