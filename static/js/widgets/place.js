// Placing a split or a point on the plane.

import { addControls, fieldSwitcher, switcher } from "./dom.js";
import { KEYS, Surface, cutTool } from "./surface.js";
import { NUMBER, follow, toNumber } from "./text.js";

/** `extent(index, axis)` is how far the cut in one of the fields runs. */
function splits(surface, extent) {
  const pattern = new RegExp(`^(${surface.namePattern}) ?(?:≤|<=) ?(${NUMBER})$`);
  let axis = 0;
  const tools = switcher("The feature to cut", surface.axes.map((_, each) => cutTool(surface, each)), (picked) => {
    axis = picked;
  });
  return {
    hint: "Tap where the cut goes.",
    controls: surface.axes.length > 1 ? [tools.group] : [],
    write: (place) => `${surface.names[axis]} ≤ ${place[axis]}`,
    aim: (place, index) => [surface.line(axis, place[axis], extent(index, axis), "w-aim")],
    parse(text) {
      const found = pattern.exec(text);
      return found ? { axis: surface.axisOf(found[1]), at: toNumber(found[2]), text } : undefined;
    },
    draw(split, index) {
      const [at, ends] = [surface.pixel(split.axis, split.at), extent(index, split.axis)];
      const [left, right] = ends.map((end) => surface.pixel(0, end));
      const [top, bottom] = [surface.frame[1], surface.frame[3] - 9];
      const along = split.axis ? (left + right) / 2 : !index || (surface.axes[1] && ends[0] > -Infinity) ? top : bottom;
      surface.drawing.append(surface.line(split.axis, split.at, ends));
      surface.tag(surface.drawing, ...(split.axis ? [along, at] : [at, along]), split.text);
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
  const sort = (fields[0].dataset.field === "split" ? splits : points)(surface, extent);
  const chosen = fieldSwitcher(fields, draw);
  const parse = (text) => (text === "" || text === "none" ? null : sort.parse(text));
  const placed = fields.map((field) => follow(field, parse, draw));
  const say = addControls(svg, { hint: sort.hint, keys: KEYS, controls: [...chosen.controls, ...sort.controls] });

  /** A field named "yes" or "no" cuts only that side of the first field's split. */
  function extent(index, axis) {
    const [first, side] = [placed[0].value, fields[index].querySelector("[name]").name];
    const at = index && first && first.axis !== axis ? first.at : undefined;
    return [side === "no" ? at ?? -Infinity : -Infinity, side === "yes" ? at ?? Infinity : Infinity];
  }

  function draw() {
    surface.drawing.replaceChildren();
    placed.forEach(({ value }, index) => value && sort.draw(value, index));
  }

  surface.listen({
    say,
    aim: (at) => ({ shapes: sort.aim(at, chosen.index), words: sort.write(at) }),
    tap(at) {
      placed[chosen.index].write(sort.write(at));
      say(`Placed ${sort.write(at)}`);
    },
  });
}
