// The tidy text of a tree. A question is `{ axis, at, yes, no }` and a leaf is `{ value }`, with "?" for none.

import { NUMBER, anyOf } from "./text.js";

export const BLANK = { value: "?" };

export const classText = (name) => (/^(if\b|not\b|[([{?])/i.test(name) ? `"${name}"` : name);

export const questionText = (tree, surface) => `${surface.names[tree.axis]} ≤ ${tree.at}`;

export function writeTree(tree, surface) {
  if (!tree.yes) return tree.value;
  const [yes, no] = [tree.yes, tree.no].map((side) => (side.yes ? `(${writeTree(side, surface)})` : side.value));
  return `if ${questionText(tree, surface)} then ${yes} else ${no}`;
}

/** Undefined if the text is not in the form that `writeTree` gives. */
export function parseTree(text, surface) {
  const question = `if (${surface.namePattern}) (?:≤|<=) (${NUMBER}) then `;
  const leaf = `\\?|${surface.classes.length ? anyOf(surface.classes.map(classText)) : NUMBER}`;
  let rest = text;
  function take(pattern) {
    const found = new RegExp(`^(?:${pattern})`).exec(rest);
    rest = rest.slice(found?.[0].length ?? 0);
    return found;
  }
  function branch() {
    if (take("\\(")) {
      const inner = branch();
      return take("\\)") && inner;
    }
    const asked = take(question);
    if (!asked) {
      const found = take(leaf);
      return found && { value: found[0] };
    }
    const yes = branch();
    const no = yes && take(" else ") && branch();
    return no && { axis: surface.axisOf(asked[1]), at: asked[2], yes, no };
  }
  const tree = branch();
  return tree && rest === "" ? tree : undefined;
}
