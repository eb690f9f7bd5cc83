// The word that is pointed at: it is lit with its counterpart, and the panel shows its example.

import { describeWord } from "./inspector.js";
import { pairAt } from "./words.js";

let lit = null; // {view, word, details, text}

/** A word is {side, position} in the row's details. With null, none is pointed at. */
export function point(view, word) {
  lit?.view.light();
  const { details, text } = view.row;
  lit = word && { view, word, details, text };
  if (!word) return describeWord();
  const pair = pairAt(details.outline, word.side, word.position);
  const piece = details.evidence.find((piece) => piece[word.side].includes(word.position));
  view.light(pair, piece);
  describeWord(view.row, pair, piece);
}

/** A row has changed. What was lit in it stays so, if it still has the same words. */
export function pointAgain(view) {
  const { details, text } = view.row;
  if (lit?.view !== view || (lit.details === details && lit.text === text)) return;
  point(view, lit.text === text && lit.details.text === details.text ? lit.word : null);
}
