// The words of an outline's sides: where they are, what they are linked to, and which are new.

import { h } from "./dom.js";

export const SIDES = ["source", "target"];

export const otherSide = (side) => (side === "source" ? "target" : "source");

/** The start and end of each word. They are found here because the server's offsets would not be UTF-16's. */
export function spansOf({ text, words }) {
  let end = 0;
  return words.map((word) => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return [start, end];
  });
}

/** The side's text, with what `wrap(word, position)` makes of each word. */
export function spelt(side, wrap) {
  const spans = spansOf(side);
  const parts = side.words.flatMap((word, at) => [side.text.slice(spans[at - 1]?.[1] ?? 0, spans[at][0]), wrap(word, at)]);
  return [...parts, side.text.slice(spans.at(-1)?.[1] ?? 0)];
}

export const marked = (side, positions) => spelt(side, (word, at) => (positions.includes(at) ? h("mark", {}, word) : word));

/** A word's SNODE pair, as {source: [positions], target: [positions]}. An unlinked word is alone in it. */
export function pairAt(outline, side, position) {
  const link = outline[side].links[position];
  const linked = ({ links }) => links.flatMap((other, at) => (other === link ? [at] : []));
  if (link < 0) return { [side]: [position], [otherSide(side)]: [] };
  return { source: linked(outline.source), target: linked(outline.target) };
}

/** ``picks … up`` */
export function phraseOf(side, positions) {
  const spans = spansOf(side);
  const gapBefore = (at, place) => (positions[place - 1] === at - 1 ? side.text.slice(spans[at - 1][1], spans[at][0]) : " … ");
  return positions.map((at, place) => (place ? gapBefore(at, place) : "") + side.words[at]).join("");
}

/** The start and end of each word that is not in the longest subsequence shared with an earlier text. */
export function newSpans(earlierText, text) {
  const [before, after] = [atomsOf(earlierText), atomsOf(text)];
  const shared = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  const agree = (i, j) => before[i][0] === after[j][0];
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      shared[i][j] = agree(i, j) ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const added = [];
  for (let i = 0, j = 0; j < after.length; ) {
    if (i < before.length && agree(i, j)) [i, j] = [i + 1, j + 1];
    else if (i < before.length && shared[i + 1][j] >= shared[i][j + 1]) i++;
    else added.push(after[j++]);
  }
  return added.map((atom) => [atom.index, atom.index + atom[0].length]);
}

/** A text, with the words marked that another lacks. */
export function contrasted(text, otherText) {
  const side = { text, words: atomsOf(text).map(([word]) => word) };
  const starts = newSpans(otherText, text).map(([start]) => start);
  return marked(side, spansOf(side).flatMap(([start], at) => (starts.includes(start) ? [at] : [])));
}

const atomsOf = (text) => [...text.matchAll(/\p{Ideographic}|[\p{L}\p{M}\p{N}]+|\S/gu)];
