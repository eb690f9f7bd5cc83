// Find and replace. A search shows only the rows that have a match, and replacing changes only their translations.

import { byId, counted, show } from "./dom.js";
import { ask, notify } from "./notices.js";
import { escaped, overlap, spansMatching, syntaxSpans } from "./spelling.js";

const [sought, replacement] = [byId("find"), byId("replacement")];
const patterns = new Map(); // By the mark of an accelerator, which may stand anywhere in a match.
let replaced = []; // By the last replacement: each is {row, before, after}.

export const isSearching = () => !byId("find-bar").hidden && sought.value !== "";

/** The start and end of each match in a text of a row. */
export function found(row, text) {
  if (!isSearching()) return [];
  if (!patterns.has(row.accelerator)) patterns.set(row.accelerator, patternFor(row.accelerator));
  return spansMatching(text, patterns.get(row.accelerator));
}

export const isFound = (row) => !isSearching() || [row.source, row.text, row.context].some((text) => found(row, text).length);

/** `view` has `work()`, `rows()` for those of the kind that is shown, `filter()`, `next()` and `leave()`. */
export function startFind(view) {
  const search = () => {
    patterns.clear();
    view.filter();
    show(byId("found"), isSearching() && counted(view.rows().filter(isFound).length, "row"));
  };
  const close = () => {
    byId("find-bar").hidden = true;
    search();
    view.leave();
  };
  for (const id of ["find", "match-case", "whole-words"]) byId(id).oninput = search;
  byId("find-bar").onsubmit = (event) => {
    event.preventDefault();
    view.next();
  };
  byId("find-bar").addEventListener("keydown", ({ key }) => key === "Escape" && close());
  byId("close-find").onclick = close;
  byId("replace").onclick = () => {
    replaceIn(view.work(), [view.work().current]);
    view.next();
  };
  byId("replace-all").onclick = () => replaceAll(view.work(), view.rows());
  byId("undo-replace").onclick = () => undo(view.work());
}

export function openFind(text) {
  byId("find-bar").hidden = false;
  sought.value = text ?? sought.value;
  sought.dispatchEvent(new Event("input"));
  sought.focus();
  sought.select();
}

export function resetFind() {
  byId("find-bar").hidden = true;
  remember([]);
}

function patternFor(mark) {
  const letters = [...sought.value].map(escaped).join(mark && `${mark}?`);
  const whole = byId("whole-words").checked ? `(?<![\\p{L}\\p{N}])${letters}(?![\\p{L}\\p{N}])` : letters;
  return new RegExp(whole, byId("match-case").checked ? "gu" : "giu");
}

/** Placeholders and tags are left alone, and an accelerator stays in its word. */
function withReplacements(row) {
  const { text, accelerator } = row;
  const syntax = syntaxSpans(text, row.saved.syntax);
  const matches = found(row, text).filter((span) => !syntax.some((other) => overlap(span, other)));
  return matches.reduceRight((rest, [start, end]) => {
    const match = text.slice(start, end);
    const mark = match.includes(accelerator) && !sought.value.includes(accelerator) ? accelerator : "";
    return rest.slice(0, start) + mark + inCaseOf(match, replacement.value) + rest.slice(end);
  }, text);
}

/** A match that has a capital where the search has none keeps it. */
function inCaseOf(match, text) {
  const startsWithCapital = (word) => /^\p{Lu}/u.test(word);
  return startsWithCapital(match) && !startsWithCapital(sought.value) ? text.replace(/^./u, (first) => first.toUpperCase()) : text;
}

const changeable = (rows) => rows.filter((row) => !row.locked && withReplacements(row) !== row.text);

function replaceIn(work, rows) {
  const changes = changeable(rows).map((row) => ({ row, before: row.isMachine ? null : row.text, after: withReplacements(row) }));
  for (const { row, after } of changes) work.type(row, after);
  if (changes.length) remember(changes);
  notify(changes.length ? `Replaced in ${counted(changes.length, "row")}.` : "There is nothing to replace there.");
}

async function replaceAll(work, rows) {
  const confirmed = changeable(rows).filter((row) => row.state === "confirmed").length;
  const warning = `This changes ${counted(confirmed, "confirmed row")}, which you will have to confirm again.`;
  if (!confirmed || (await ask("Replace in all the rows?", warning, "Replace", "Cancel"))) replaceIn(work, rows);
}

/** A row that has been changed since keeps its text. */
function undo(work) {
  for (const { row, before, after } of replaced) if (row.text.trim() === after.trim()) work.type(row, before);
  remember([]);
  sought.focus();
}

function remember(changes) {
  replaced = changes;
  byId("undo-replace").hidden = !changes.length;
}
