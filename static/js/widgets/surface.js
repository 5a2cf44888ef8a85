// A plane to draw on: a cursor that follows the pointer or the arrow keys, and snaps to round values.

import { onKeys, shape } from "./dom.js";
import { anyOf, spelt } from "./text.js";

export const KEYS = "Move with the arrow keys, and press Enter.";
const MAGNET = 6;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const tidy = (value) => Number(value.toPrecision(12));

/** A place is `[across, up]`, in the features' own units. */
export class Surface {
  constructor(svg) {
    Object.assign(this, JSON.parse(svg.dataset.plane), { svg, drawing: shape("g"), preview: shape("g") });
    this.names = this.axes.map((axis) => spelt(axis.label));
    this.namePattern = anyOf([...this.names, ...this.axes.map((axis) => axis.name)]);
    this.cursor = this.snap(this.axes.map(({ low, high }) => (low + high) / 2));
    svg.append(this.drawing, this.preview);
  }

  axisOf(name) {
    return this.axes.findIndex((axis, index) => name === this.names[index] || name === axis.name);
  }

  snap(place) {
    return this.axes.map(({ low, high, step }, axis) => clamp(tidy(Math.round(place[axis] / step) * step), low, high));
  }

  pixel(axis, value) {
    const [near, far] = [this.frame[axis], this.frame[axis + 2]];
    if (!this.axes[axis]) return value === undefined ? (near + far) / 2 : value > 0 ? near : far;
    const [low, high, start, end] = this.axes[axis].scale;
    return clamp(start + ((value - low) / (high - low)) * (end - start), near, far);
  }

  /** The line at a value on one axis, between two values on the other. */
  line(axis, at, [from, to] = [-Infinity, Infinity], style = "w-cut") {
    const [fixed, start, end] = [this.pixel(axis, at), this.pixel(1 - axis, from), this.pixel(1 - axis, to)];
    return shape("path", { class: style, d: axis ? `M${start} ${fixed}H${end}` : `M${fixed} ${start}V${end}` });
  }

  dot([x, y], style = "w-dot") {
    return shape("circle", { class: style, cx: this.pixel(0, x), cy: this.pixel(1, y), r: 5 });
  }

  /** A label on a plate, kept within the figure. It must be drawn to be measured, so this adds it to `layer`. */
  tag(layer, x, y, words, style = "w-tag") {
    const [plate, text] = [shape("rect", { height: 16, rx: 8 }), shape("text", {}, words)];
    layer.append(shape("g", { class: style }, plate, text));
    const half = text.getComputedTextLength() / 2 + 5;
    const centre = clamp(x, half, this.svg.viewBox.baseVal.width - half);
    for (const [name, value] of Object.entries({ x: centre - half, y: y - 8, width: 2 * half })) {
      plate.setAttribute(name, value);
    }
    text.setAttribute("x", centre);
    text.setAttribute("y", y + 4);
  }

  describe(place) {
    return place.map((value, axis) => `${this.names[axis]} = ${value}`).join(", ");
  }

  /**
   * `aim(place, exact)` gives `{ shapes, words }` for what a tap there would do, and `tap(place, exact)` does it.
   * `drag(from, to)`, if given, gets a drag with the mouse. A finger's drag scrolls the page, as everywhere.
   */
  listen({ aim, tap, drag, say }) {
    const { svg, preview } = this;
    let pressed = null;
    const show = (exact = this.cursor) => {
      const { shapes, words } = aim(this.cursor, exact, pressed);
      const [x, y] = [0, 1].map((axis) => this.pixel(axis, this.cursor[axis]));
      preview.replaceChildren(...shapes, this.dot(this.cursor, "w-cursor"));
      this.tag(preview, x, y + (y > this.frame[1] + 28 ? -20 : 20), words, "w-tag w-readout");
      return words;
    };
    const locate = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const [left, top, right, bottom] = this.frame;
      if (x < left - 12 || x > right + 12 || y < top - 12 || y > bottom + 12) return null;
      const exact = this.axes.map(({ scale: [low, high, start, end] }, axis) =>
        low + (([x, y][axis] - start) / (end - start)) * (high - low));
      // A threshold that is printed on the figure draws a tap towards it.
      this.cursor = this.snap(exact).map((value, axis) => {
        const distance = (at) => Math.abs(this.pixel(axis, at) - [x, y][axis]);
        const near = this.axes[axis].printed.filter((at) => distance(at) < MAGNET);
        return near.sort((a, b) => distance(a) - distance(b))[0] ?? value;
      });
      return exact;
    };
    const hide = () => preview.replaceChildren();

    svg.addEventListener("pointermove", (event) => {
      const exact = event.pointerType !== "touch" && locate(event);
      if (exact) show(exact);
      else hide();
    });
    svg.addEventListener("pointerdown", (event) => {
      pressed = drag && event.pointerType !== "touch" && locate(event) ? this.cursor : null;
    });
    svg.addEventListener("click", (event) => {
      const [exact, from] = [locate(event), pressed];
      pressed = null;
      hide();
      if (exact && from && `${from}` !== `${this.cursor}`) drag(from, this.cursor);
      else if (exact) tap(this.cursor, exact);
    });
    svg.addEventListener("pointerleave", () => {
      pressed = null;
      hide();
    });
    svg.addEventListener("blur", hide);
    svg.addEventListener("focus", () => svg.matches(":focus-visible") && show());

    const move = (axis, by) => (event) => {
      const far = event.shiftKey ? 5 : 1;
      this.cursor = this.snap(this.cursor.map((at, each) => at + (each === axis ? by * far * this.axes[axis].step : 0)));
      say(show());
    };
    const press = () => {
      tap(this.cursor, this.cursor);
      show();
    };
    onKeys(svg, {
      ArrowLeft: move(0, -1), ArrowRight: move(0, 1), ArrowDown: move(1, -1), ArrowUp: move(1, 1),
      Enter: press, " ": press,
    });
  }
}

/** What the tool for cutting on an axis is called. */
export const cutTool = (surface, axis) => `${axis ? "─" : "│"} Cut ${surface.axes[axis].label}`;
