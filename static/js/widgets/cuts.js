// Drawing cuts on the plane, each from one end to the other.

import { addControls, button, onKeys } from "./dom.js";
import { KEYS, Surface } from "./surface.js";
import { NUMBER, follow, toNumber } from "./text.js";

export default function cuts(svg, [field]) {
  const surface = new Surface(svg);
  const pattern = new RegExp(`^(${surface.namePattern}) = (${NUMBER})(?: from (${NUMBER}) to (${NUMBER}))?$`);
  const drawn = follow(field, parse, draw);
  let start = null;

  function parse(text) {
    const found = text.split(/[;\n]/).map((part) => part.trim()).filter(Boolean).map((part) => pattern.exec(part));
    if (!found.every(Boolean)) return undefined;
    return found.map(([text, name, at, from, to]) => ({
      text, axis: surface.axisOf(name), at: toNumber(at), ends: from ? [from, to].map(toNumber) : undefined,
    }));
  }

  /** The upright or level cut from one place that comes nearest to another. */
  function between(from, to) {
    const [across, up] = [0, 1].map((axis) => Math.abs(surface.pixel(axis, to[axis]) - surface.pixel(axis, from[axis])));
    if (!across && !up) return null;
    const axis = across > up ? 1 : 0;
    const ends = [from[1 - axis], to[1 - axis]].sort((a, b) => a - b);
    const { low, high } = surface.axes[1 - axis];
    const extent = ends[0] <= low && ends[1] >= high ? "" : ` from ${ends[0]} to ${ends[1]}`;
    return { axis, at: from[axis], ends, text: `${surface.names[axis]} = ${from[axis]}${extent}` };
  }

  /** An end at the limit of the plot runs on to the frame, as the tree's own cuts do. */
  function line({ axis, at, ends }, style) {
    const { low, high } = surface.axes[1 - axis];
    return surface.line(axis, at, ends?.map((end) => (end <= low ? -Infinity : end >= high ? Infinity : end)), style);
  }

  function draw() {
    surface.drawing.replaceChildren(...drawn.value.map((cut) => line(cut)), ...(start ? [surface.dot(start)] : []));
  }

  function begin(place) {
    start = place;
    draw();
  }

  function finish(from, to) {
    const cut = between(from, to);
    begin(null);
    if (cut) drawn.write([...drawn.value, cut].map(({ text }) => text).join("; "));
    say(cut ? `Drew ${cut.text}` : "No cut drawn");
  }

  const undo = () => (start ? begin(null) : drawn.undo());
  const say = addControls(svg, {
    hint: "Tap one end of a cut, then its other end.",
    keys: KEYS,
    controls: [button("Undo", undo), button("Clear", () => (begin(null), drawn.write("")))],
  });
  onKeys(svg, { Escape: () => begin(null), Backspace: undo });
  surface.listen({
    say,
    drag: finish,
    aim(place, _, pressed) {
      const cut = (start ?? pressed) && between(start ?? pressed, place);
      return cut ? { shapes: [line(cut, "w-aim")], words: cut.text } : { shapes: [], words: surface.describe(place) };
    },
    tap(place) {
      if (start) return finish(start, place);
      begin(place);
      say(`One end is at ${surface.describe(place)}. Now choose the other.`);
    },
  });
}
