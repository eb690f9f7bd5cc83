// The kinds of row that a reviewer counts, shows alone and jumps to; and the progress, in words.

import { byId, counted, h, show } from "./dom.js";

/** Alt with a kind's `key` goes to its next row, and with Shift too shows only its rows. */
export const KINDS = [
  { name: "Unconfirmed", key: "N", has: (row) => row.state !== "confirmed" },
  { name: "Doubtful", key: "L", has: (row) => row.isLow || row.doubts.length > 0 },
  { name: "Updated", key: "U", has: (row) => row.previous !== null },
  { name: "Flagged", key: "Q", has: (row) => Boolean(row.saved.problem) || row.findings.length > 0 },
];
export const ALL = { name: "All", has: () => true };

/** The kind whose rows are shown. */
export let shown = ALL;

const buttons = new Map();

/** `choose(kind)` is called when the user asks for one. */
export function startReview(choose) {
  for (const kind of [ALL, ...KINDS]) {
    buttons.set(kind, h("button", { class: "filter", onclick: () => choose(kind) }, `${kind.name} `, h("span", { class: "tally" })));
  }
  show(byId("filters"), [...buttons.values()]);
}

export function setShown(kind) {
  shown = kind;
  for (const [own, button] of buttons) button.ariaPressed = own === kind;
}

export function showCounts(rows) {
  for (const [kind, button] of buttons) show(button.lastChild, rows.filter(kind.has).length.toLocaleString("en"));
  const wordsIn = (some) => some.reduce((sum, row) => sum + row.words, 0);
  const [done, all] = [wordsIn(rows.filter((row) => row.state === "confirmed")), wordsIn(rows)];
  const blank = rows.filter((row) => row.isBlank).length;
  Object.assign(byId("progress"), { max: all || 1, value: done });
  show(byId("counts"), progressOf(done, all), blank > 0 && ` · ${counted(blank, "row")} to draft`);
}

export const progressOf = (done, all) => `${done.toLocaleString("en")} of ${counted(all, "word")} confirmed`;
