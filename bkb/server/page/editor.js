// The Translate view.

import * as api from "./api.js";
import { bank } from "./bank.js";
import * as completion from "./completion.js";
import { byId, show } from "./dom.js";
import { download } from "./files.js";
import { found, isFound, openFind, resetFind, startFind } from "./find.js";
import { Grid } from "./grid.js";
import { describeRow, focusAlternatives, focusEvidence, highlightedAlternative, placeInspector } from "./inspector.js";
import { complain, isAsking, notify } from "./notices.js";
import { hideOverview, showOverview } from "./overview.js";
import { point, pointAgain } from "./pointing.js";
import * as review from "./review.js";
import { keep } from "./storage.js";
import { divert } from "./views.js";
import { Work } from "./work.js";

/** The open document, if any. */
export let work = null;

let grid = null;
let countFrame;
let lastConfirmed = null; // Until the user types or moves on.
let downloading = false;

export const keys = {
  "Control+Enter": ({ repeat }) => repeat || confirmAndGoOn(), // A key held down must not approve rows unread.
  "Control+S": save,
  "Control+F": find,
  "Alt+ArrowDown": () => step(1),
  "Alt+ArrowUp": () => step(-1),
  "Alt+A": () => focusAlternatives() || notify("This row has no alternatives."),
  "Alt+W": () => focusEvidence() || notify("This row has no evidence yet."),
  ...Object.fromEntries(review.KINDS.map((kind) => [`Alt+${kind.key}`, () => goToNext(kind)])),
  ...Object.fromEntries(review.KINDS.map((kind) => [`Alt+Shift+${kind.key}`, () => showOnly(review.shown === kind ? review.ALL : kind)])),
};

export function enter() {
  if (!work) return divert("documents");
  focusRow(work.current);
}

/** A document that is new is shown with its quote. */
export async function open(documentId, isNew = false) {
  const saved = await api.get(`documents/${documentId}`);
  close();
  const opened = (work = new Work(saved));
  keep("open", documentId);
  grid = new Grid(work, found);
  work.inSight = () => grid?.inSight() ?? [];
  const listen = (type, handle) => work.addEventListener(type, ({ detail }) => opened === work && handle(detail));
  listen("row", update);
  listen("refusal", stopAt);
  listen("presence", () => (byId("deleted").hidden = !work.isDeleted));
  show(byId("document-name"), work.title);
  show(byId("source-name"), bank.source_name);
  show(byId("target-name"), bank.target_name);
  review.showCounts(work.rows);
  if (isNew) showOverview(work);
}

export function close() {
  placeInspector(null);
  completion.dismiss();
  work?.close();
  grid?.close();
  work = grid = null;
  keep("open", null);
  review.setShown(review.ALL);
  resetFind();
  hideOverview();
  byId("deleted").hidden = true;
}

/** The words that are selected in a row, as {source} or {target}. */
export function selection() {
  const input = document.activeElement;
  const typed = input.matches("#rows textarea") && input.value.slice(input.selectionStart, input.selectionEnd).trim();
  if (typed) return { target: typed };
  const selected = getSelection().toString().trim();
  return selected && byId("translate-view").contains(getSelection().anchorNode) ? { source: selected } : undefined;
}

/** Make a row the current one. */
export function visit(row) {
  grid.viewOf(work.current).setCurrent(false);
  const view = grid.viewOf(row);
  view.setCurrent(true);
  view.element.hidden = false;
  lastConfirmed = null;
  work.visit(row);
  work.detail(row);
  placeInspector(view.element);
  describeRow(row, actions);
  point(view, null);
}

function focusRow(row) {
  if (!row) return;
  visit(row);
  grid.viewOf(row).input.focus({ preventScroll: true });
  grid.viewOf(row).element.scrollIntoView({ block: "nearest" });
}

/** A row that no longer fits the filter stays until the filter changes, so that none vanishes under the caret. */
function update(row) {
  const view = grid.viewOf(row);
  view.update();
  if (view.element.hidden && isShown(row)) view.element.hidden = false;
  if (row === work.current) describeRow(row, actions);
  pointAgain(view);
  countFrame ??= requestAnimationFrame(() => {
    countFrame = null;
    if (work) review.showCounts(work.rows);
  });
}

const isShown = (row) => review.shown.has(row) && isFound(row);

function neighbour(direction) {
  const [row] = grid.shownAfter(work.current, direction);
  return row && Math.sign(row.index - work.current.index) === direction ? row : null;
}

function step(direction) {
  focusRow(neighbour(direction));
}

function goToNext(kind) {
  const row = [...grid.shownAfter(work.current), work.current].find(kind.has);
  if (row) focusRow(row);
  else notify(`No row here is ${kind.name.toLowerCase()}.`);
}

function showOnly(kind) {
  review.setShown(kind);
  grid.showOnly(isShown);
  const row = isShown(work.current) ? work.current : grid.shownAfter(work.current)[0];
  if (row) focusRow(row);
  else notify(`No row here is ${kind.name.toLowerCase()}.`);
}

function find() {
  const selected = selection();
  openFind(selected?.target ?? selected?.source);
}

function confirmAndGoOn() {
  const [row, alternative] = [work.current, highlightedAlternative()];
  if (grid.viewOf(row).element.hidden) return;
  if (alternative) choose(alternative);
  if (!row.locked) {
    if (!row.text.trim()) return notify("Type a translation first.", "bad");
    const isDoomed = Boolean(row.problem);
    grid.viewOf(row).element.classList.remove("typing");
    work.confirm(row, neighbour(1));
    if (isDoomed) return focusRow(row); // The server says why again, or asks whether it is right.
    if (bank.read_only) notify("The server is read-only, so nothing is learned. The row is confirmed for the download.");
  }
  const next = neighbour(1);
  if (!next && !bank.read_only) notify("That was the last row.");
  focusRow(next ?? row);
  lastConfirmed = row;
}

/** The user is taken back to a row that was refused, unless they are at work in another by now. */
function stopAt({ row, cause }) {
  const goesBack = (row === lastConfirmed || row === work.current) && !isAsking() && !byId("translate-view").hidden;
  if (goesBack) focusRow(row);
  notify(`Row ${row.index + 1} is not confirmed. ${cause}`, goesBack ? "spoken" : "bad"); // The row itself shows the cause.
}

/** As if it were typed, so that Ctrl+Z brings back what it replaces. */
function choose(text) {
  const { input } = grid.viewOf(work.current);
  input.focus();
  input.select();
  document.execCommand("insertText", false, text);
}

const actions = {
  choose,
  point: (word) => point(grid.viewOf(work.current), word),
  redraft() {
    work.type(work.current, null);
    focusRow(work.current);
  },
};

async function save() {
  if (downloading) return;
  downloading = true;
  byId("download").ariaBusy = true;
  try {
    focusRow(await download(work));
  } catch (error) {
    complain(error);
  } finally {
    downloading = byId("download").ariaBusy = false;
  }
}

function typeIn(view, { isComposing }) {
  const { row, input } = view;
  if (!row.multiline && input.value.includes("\n")) input.value = input.value.trim().replace(/\s*\n\s*/g, " "); // It was pasted.
  lastConfirmed = null;
  view.element.classList.add("typing"); // Half a translation has every fault, so none is shown yet.
  work.type(row, input.value);
  if (isComposing) completion.dismiss();
  else completion.complete(view);
}

function keyIn({ row }, event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
  if (isComposing || ctrlKey || metaKey || altKey) return;
  const take = !shiftKey && completion.isCompleting() && { Tab: completion.takeWord, End: completion.takeRest }[key];
  if (take) take();
  if (take || (key === "Escape" && completion.dismiss()) || (key === "Enter" && !row.multiline)) event.preventDefault();
}

function moveCaret(view) {
  point(view, view.wordAtCaret());
  completion.complete(view);
}

/** The inspector may be inside a row, and handles its own events. */
function onRows(type, handle) {
  byId("rows").addEventListener(type, (event) => {
    const view = !event.target.closest("#inspector") && grid?.viewAround(event.target);
    if (view) handle(view.mount(), event);
  });
}

onRows("input", typeIn);
onRows("keydown", keyIn);
onRows("keyup", (view, { key, altKey }) => /^(Arrow\w+|Home|End)$/.test(key) && !altKey && moveCaret(view));
onRows("focusin", (view) => view.row === work.current || visit(view.row));
onRows("focusout", (view) => {
  completion.dismiss();
  view.element.classList.remove("typing");
});
onRows("click", (view, { target, clientX, clientY }) => {
  if (target === view.input) return moveCaret(view);
  if (!getSelection().isCollapsed) return;
  const word = view.wordAtPoint(clientX, clientY);
  view.input.selectionStart = view.input.selectionEnd; // An old selection there would foil a double click on the source.
  view.input.focus();
  point(view, word);
});
onRows("pointermove", async (view, { clientX, clientY }) => {
  await work.detail(view.row);
  const word = view.wordAtPoint(clientX, clientY);
  if (word) point(view, word); // The last word stays lit, so the pointer can travel to its example.
});

/** The second click of a double click would confirm the next row unread. */
function confirmOnce({ detail }) {
  if (detail < 2) confirmAndGoOn();
}

const buttons = {
  "confirm-row": confirmOnce,
  "confirm-here": confirmOnce,
  "take-word": completion.takeWord,
  "to-top": () => scrollTo(0, 0),
  download: save,
  "show-find": find,
  "show-quote": () => (byId("overview").hidden ? showOverview(work) : hideOverview()),
};
for (const [id, onclick] of Object.entries(buttons)) {
  byId(id).onclick = onclick;
  byId(id).onmousedown = (event) => event.preventDefault(); // The row, or the alternative, keeps the focus.
}
review.startReview(showOnly);
startFind({
  work: () => work,
  rows: () => work.rows.filter(review.shown.has),
  filter() {
    grid.showOnly(isShown);
    const [row] = isShown(work.current) ? [] : grid.shownAfter(work.current);
    if (row) visit(row);
  },
  leave: () => focusRow(work.current),
  next() {
    const row = grid.shownAfter(work.current).find(isFound);
    if (!row) return;
    visit(row);
    grid.viewOf(row).element.scrollIntoView({ block: "nearest" });
  },
});
