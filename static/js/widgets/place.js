// Placing a split or a point on the plane.

import { addControls, fieldSwitcher, switcher } from "./dom.js";
import { KEYS, Surface, cutTool } from "./surface.js";
import { NUMBER, follow, toNumber } from "./text.js";

function splits(surface) {
  const pattern = new RegExp(`^(${surface.namePattern}) ?(?:≤|<=) ?(${NUMBER})$`);
  let axis = 0;
  const tools = switcher("The feature to cut", surface.axes.map((_, each) => cutTool(surface, each)), (picked) => {
    axis = picked;
  });
  return {
    hint: "Tap where the cut goes.",
    controls: surface.axes.length > 1 ? [tools.group] : [],
    write: (place) => `${surface.names[axis]} ≤ ${place[axis]}`,
    aim: (place) => [surface.line(axis, place[axis], undefined, "w-aim")],
    parse(text) {
      const found = pattern.exec(text);
      return found ? { axis: surface.axisOf(found[1]), at: toNumber(found[2]), text } : undefined;
    },
    draw(split) {
      const at = surface.pixel(split.axis, split.at);
      const [left, top, right] = surface.frame;
      surface.drawing.append(surface.line(split.axis, split.at));
      surface.tag(surface.drawing, ...(split.axis ? [(left + 5 * right) / 6, at] : [at, top]), split.text);
    },
  };
}

function points(surface) {
  const pattern = new RegExp(`^(${surface.namePattern}) = (${NUMBER})$`);
  return {
    hint: "Tap to place the point.",
    controls: [],
    write: (place) => surface.describe(place),
    aim: () => [],
    parse(text) {
      const found = text.split(", ").map((part) => pattern.exec(part));
      const place = surface.axes.map((_, axis) => found.find((part) => part && surface.axisOf(part[1]) === axis));
      return place.every(Boolean) ? place.map((part) => toNumber(part[2])) : undefined;
    },
    draw: (place) => surface.drawing.append(surface.dot(place)),
  };
}

export default function place(svg, fields) {
  const surface = new Surface(svg);
  const sort = (fields[0].dataset.field === "split" ? splits : points)(surface);
  const chosen = fieldSwitcher(fields, draw);
  const parse = (text) => (text === "" || text === "none" ? null : sort.parse(text));
  const placed = fields.map((field) => follow(field, parse, draw));
  const say = addControls(svg, { hint: sort.hint, keys: KEYS, controls: [...chosen.controls, ...sort.controls] });

  function draw() {
    surface.drawing.replaceChildren();
    for (const { value } of placed) if (value) sort.draw(value);
  }

  surface.listen({
    say,
    aim: (at) => ({ shapes: sort.aim(at), words: sort.write(at) }),
    tap(at) {
      placed[chosen.index].write(sort.write(at));
      say(`Placed ${sort.write(at)}`);
    },
  });
}
