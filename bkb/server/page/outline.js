// Edits to an S-SSTC's outline. Each gives a new outline, or throws an error that says which rule it would break.

import { otherSide, pairAt } from "./words.js";

const NONE = -1;

/** Hang a word's node from another word of its side; or just the word, if the two are in one node. */
export function withHead(outline, side, word, head) {
  const { words, heads } = outline[side];
  const top = topOf(outline[side], word);
  if (topOf(outline[side], head) === top) {
    const lifted = liesUnder(heads, head, word) ? { [head]: heads[word] } : {}; // It takes the word's place.
    return edited(outline, (copy) => Object.assign(copy[side].heads, lifted, { [word]: head }));
  }
  if (liesUnder(heads, head, top)) {
    throw new Error(
      `“${words[head]}” lies under “${words[word]}”, so it cannot be its head: the tree would have a cycle. ` +
        `First give “${words[head]}” another head, or make it the root.`,
    );
  }
  return edited(outline, (copy) => (copy[side].heads[top] = head));
}

/** Make a word the root, with the rest of its node and the old root under it. */
export function withRoot(outline, side, word) {
  const [top, root] = [topOf(outline[side], word), outline[side].heads.indexOf(NONE)];
  if (word === root) throw new Error(`“${outline[side].words[word]}” is the root already.`);
  return edited(outline, (copy) => Object.assign(copy[side].heads, { [root]: word, [top]: word, [word]: NONE }));
}

/** Link a word to one of the other side. If one of them is in a SNODE pair, the other joins it. */
export function withLink(outline, side, word, other) {
  const [here, there] = [outline[side], outline[otherSide(side)]];
  if (here.links[word] !== NONE && there.links[other] !== NONE) {
    throw new Error(
      `“${here.words[word]}” and “${there.words[other]}” are each in a SNODE pair, and no word may be in two. ` +
        "Unlink one of them first.",
    );
  }
  const taken = Math.max(here.links[word], there.links[other]);
  const link = taken === NONE ? Math.max(...here.links, ...there.links) + 1 : taken;
  return edited(outline, (copy) => (copy[side].links[word] = copy[otherSide(side)].links[other] = link));
}

/** Take a word out of its SNODE pair. The pair goes with its last word on a side. */
export function withoutLink(outline, side, word) {
  const link = outline[side].links[word];
  if (link === NONE) throw new Error(`“${outline[side].words[word]}” has no link.`);
  if (pairAt(outline, side, word)[side].length === 1) return withoutPair(outline, link);
  return edited(outline, (copy) => (copy[side].links[word] = NONE));
}

export function withoutPair(outline, link) {
  return edited(outline, (copy) => {
    for (const side of Object.values(copy)) side.links = side.links.map((other) => (other === link ? NONE : other));
  });
}

/** Link two words, or part them if they are linked. */
export function withLinkToggled(outline, side, word, other) {
  const pair = pairAt(outline, side, word);
  if (!pair[otherSide(side)].includes(other)) return withLink(outline, side, word, other);
  return pair[side].length > 1 ? withoutLink(outline, side, word) : withoutLink(outline, otherSide(side), other);
}

const liesUnder = (heads, word, top) => word !== NONE && (word === top || liesUnder(heads, heads[word], top));

/** A word with the same link as its head is in its head's node. */
function topOf({ heads, links }, word) {
  while (links[word] !== NONE && links[heads[word]] === links[word]) word = heads[word];
  return word;
}

/** A word that gets another head loses its relation to the old one. */
function edited(outline, edit) {
  const copy = structuredClone(outline);
  edit(copy);
  for (const [name, side] of Object.entries(copy)) {
    side.relations = side.relations.map((relation, word) => (side.heads[word] === outline[name].heads[word] ? relation : ""));
  }
  return copy;
}
