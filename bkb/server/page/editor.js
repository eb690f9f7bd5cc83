// The Translate view.

import { bank } from "./bank.js";
import { byId, counted, show } from "./dom.js";
import { download } from "./files.js";
import { describeRow, describeWord, focusAlternatives } from "./inspector.js";
import { complain, notify } from "./notices.js";
import { RowView } from "./row.js";
import { keep } from "./storage.js";
import { divert } from "./views.js";
import { pairAt } from "./words.js";
import { Work } from "./work.js";

/** The open document, if any. */
export let work = null;

let views = [];
let lit = null; // The row whose words are lit.
let countFrame;

export const keys = {
  "Control+Enter": ({ repeat }) => repeat || learnAndGoOn(), // A key held down must not approve rows unread.
  "Control+S": save,
  "Alt+ArrowDown": () => focusRow(work.rows[work.current.index + 1]),
  "Alt+ArrowUp": () => focusRow(work.rows[work.current.index - 1]),
  "Alt+N": goToUnlearned,
  "Alt+A": () => focusAlternatives() || notify("This row has no alternatives."),
};

export function enter() {
  if (!work) return divert("documents");
  focusRow(work.current);
}

/** Show a document from storage, or with null none. */
export function open(saved) {
  work?.close();
  work = saved && new Work(saved);
  keep("open", saved?.id ?? null);
  views = work?.rows.map((row) => new RowView(row)) ?? [];
  show(byId("rows"), views.map((view) => view.element));
  if (!work) return;
  const opened = work;
  work.addEventListener("row", ({ detail }) => opened === work && update(detail));
  show(byId("document-name"), saved.title);
  show(byId("source-name"), bank.source_name);
  show(byId("target-name"), bank.target_name);
  byId("learn-row").disabled = bank.read_only;
  showCounts();
}

/** The words that are selected in a row, as {source} or {target}. */
export function selection() {
  const input = document.activeElement;
  const typed = input.matches("#rows textarea") && input.value.slice(input.selectionStart, input.selectionEnd).trim();
  if (typed) return { target: typed };
  const selected = getSelection().toString().trim();
  return selected && byId("translate-view").contains(getSelection().anchorNode) ? { source: selected } : undefined;
}

function update(row) {
  views[row.index].update();
  if (row === work.current) describeRow(row, choose);
  if (views[row.index] === lit) point(null);
  cancelAnimationFrame(countFrame);
  countFrame = requestAnimationFrame(showCounts);
}

function showCounts() {
  if (!work) return;
  const count = (state) => work.rows.filter((row) => row.state === state).length;
  const others = { edited: count("typed"), updated: count("updated"), waiting: count("waiting"), "to draft": count("blank") };
  const parts = Object.entries(others).flatMap(([name, number]) => (number ? [`${number} ${name}`] : []));
  Object.assign(byId("progress"), { max: work.rows.length, value: count("learned") });
  show(byId("counts"), [`${count("learned")} of ${counted(work.rows.length, "row")} learned`, ...parts].join(" · "));
}

/** Make a row the current one. */
export function visit(row) {
  views[work.current.index].setCurrent(false);
  views[row.index].setCurrent(true);
  work.visit(row);
  describeRow(row, choose);
  point(null);
}

function focusRow(row) {
  if (!row) return;
  visit(row);
  views[row.index].input.focus({ preventScroll: true });
  views[row.index].element.scrollIntoView({ block: "nearest" });
}

function learnAndGoOn() {
  const row = work.current;
  if (!row.text.trim()) return notify("Type a translation first.", "bad");
  if (bank.read_only) notify("The server is read-only, so nothing is learned. Your text is kept for the download.");
  else if (row.state !== "learned" || (row.draft && !row.isAnnotated)) work.learn(row);
  if (row === work.rows.at(-1) && !bank.read_only) notify("That was the last row.");
  focusRow(work.rows[row.index + 1] ?? row);
}

function goToUnlearned() {
  const after = work.current.index + 1;
  const row = [...work.rows.slice(after), ...work.rows.slice(0, after)].find((row) => row.state !== "learned");
  if (row) focusRow(row);
  else notify("Every row is learned.");
}

/** As if it were typed, so that Ctrl+Z brings back what it replaces. */
function choose(text) {
  const { input } = views[work.current.index];
  input.focus();
  input.select();
  document.execCommand("insertText", false, text);
}

function point(view, word) {
  lit?.light();
  lit = word ? view : null;
  if (!word) return describeWord();
  const { outline, evidence } = view.row.draft;
  const pair = pairAt(outline, word.side, word.position);
  const piece = evidence.find((piece) => piece[word.side].includes(word.position));
  view.light(pair, piece);
  describeWord(view.row, pair, piece);
}

function save() {
  download(work).catch(complain);
}

function onRows(type, handle) {
  byId("rows").addEventListener(type, (event) => {
    const view = views[event.target.closest(".row")?.dataset.index];
    if (view) handle(view, event);
  });
}

onRows("input", (view) => work.type(view.row, view.input.value));
onRows("focusin", (view) => view.row === work.current || visit(view.row));
onRows("keyup", (view, { key }) => /^(Arrow(Left|Right)|Home|End)$/.test(key) && point(view, view.wordAtCaret()));
onRows("click", (view, { target }) => {
  if (target === view.input || !getSelection().isCollapsed) return;
  view.input.selectionStart = view.input.selectionEnd; // An old selection there would foil a double click on the source.
  view.input.focus();
});
onRows("pointermove", (view, { clientX, clientY }) => {
  const word = view.wordAtPoint(clientX, clientY);
  if (word) point(view, word); // The last word stays lit, so the pointer can travel to its example.
});
byId("learn-row").onclick = learnAndGoOn;
byId("download").onclick = save;
