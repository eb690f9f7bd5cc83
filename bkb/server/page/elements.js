// The lists of an S-SSTC's translation elements, and the lighting of their words in the drawing.

import { bank } from "./bank.js";
import { byId, h, show } from "./dom.js";
import { hueOf } from "./drawing.js";
import { once } from "./pressing.js";
import { SIDES } from "./words.js";

/** `removePair(link)` is called for a SNODE pair that the user removes. */
export function listElements(outline, trees, removePair) {
  const snodePair = (element) => {
    const link = outline.source.links[positionsIn(element.source)[0]];
    const label = `Remove the link ${textOf(element)}`;
    const button = h("button", { class: "quiet", "aria-label": label, title: label, onclick: once(() => removePair(link)) }, "×");
    return entryOf(element, hueOf(link), !bank.read_only && button);
  };
  show(byId("snode-pairs"), trees?.snode_pairs.map(snodePair) ?? []);
  show(byId("stree-pairs"), trees?.stree_pairs.map((element) => entryOf(element)) ?? []);
}

/** Light up some words, given as {source: [positions], target: [positions]}, and one link; or nothing. */
export function light(words, link) {
  for (const part of byId("drawing").querySelectorAll("[data-word], [data-link]")) {
    const { side, word } = part.dataset;
    part.classList.toggle("lit", Boolean(side ? words?.[side].includes(Number(word)) : Number(part.dataset.link) === link));
  }
}

function entryOf(element, hue, button) {
  const words = Object.fromEntries(SIDES.map((side) => [side, positionsIn(element[side])]));
  return h(
    "li",
    { "data-hue": hue, onpointerenter: () => light(words), onpointerleave: () => light() },
    h("div", { class: "text grow" }, textOf(element)),
    h("div", { class: "intervals" }, `${element.source} ↔ ${element.target}`),
    button,
  );
}

const textOf = (element) => `${element.source_text} ↔ ${element.target_text}`;

/** [1, 5] for ``1_2+5_6`` */
function positionsIn(intervals) {
  return [...intervals.matchAll(/(\d+)_(\d+)/g)].flatMap(([, start, end]) =>
    Array.from({ length: end - start }, (_, step) => Number(start) + step),
  );
}
