// The S-SSTC view: the current row's trees and links, or an example's, to look at and to correct.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { byId, counted, show } from "./dom.js";
import { draw } from "./drawing.js";
import { visit, work } from "./editor.js";
import { light, listElements } from "./elements.js";
import { replaceExample } from "./example.js";
import { postOrAsk } from "./insisting.js";
import { explain, notify } from "./notices.js";
import { withHead, withLinkToggled, withRoot, withoutLink, withoutPair } from "./outline.js";
import { once } from "./pressing.js";
import { go } from "./views.js";
import { pairAt } from "./words.js";
import * as zoom from "./zoom.js";

const drawing = byId("drawing");
const unlearned = new Map(); // By example: its edited outlines, oldest first. They outlast a look at another view.

// {title, outline, edits} and a row or a hit, with no outline if there is nothing to draw; null until a draft comes.
let subject = null;
let cursor = { side: "source", word: 0 };
let picked = null;
let entries = 0;
let drawings = 0;
let learning = false;

export const keys = {
  ArrowLeft: () => moveTo({ ...cursor, word: cursor.word - 1 }),
  ArrowRight: () => moveTo({ ...cursor, word: cursor.word + 1 }),
  ArrowUp: () => crossTo("source"),
  ArrowDown: () => crossTo("target"),
  "Alt+ArrowDown": () => stepRow(1),
  "Alt+ArrowUp": () => stepRow(-1),
  R: makeRoot,
  Delete: unlink,
  Backspace: unlink,
  "+": zoom.zoomIn,
  "Shift++": zoom.zoomIn,
  "=": zoom.zoomIn,
  "-": zoom.zoomOut,
  0: zoom.fit,
  Escape: () => (picked ? pick(picked) : go(subject?.hit ? "concordance" : "translate")),
  "Control+Z": undoEdit,
  "Control+Enter": learn,
};

/** Shows a concordance's hit if given one, else the current row. */
export async function enter(hit) {
  [cursor, picked] = [{ side: "source", word: 0 }, null];
  const [row, turn] = [work?.current, ++entries];
  if (hit?.example) subject = subjectOf(hit);
  else subject = row ? null : { title: "S-SSTC", edits: [] };
  clear();
  if (!subject) {
    const outline = await work.outlineOf(row);
    if (turn !== entries) return;
    subject = { title: `Row ${row.index + 1}`, outline, row, edits: [] };
  }
  await redraw();
  moveTo(cursor);
}

function subjectOf(hit) {
  const key = JSON.stringify([hit.example.bank, hit.example.number]);
  if (!unlearned.has(key)) unlearned.set(key, []);
  return { title: `Example ${hit.example.number}`, outline: hit.outline, hit, edits: unlearned.get(key) };
}

/** What was drawn before must not take a click or a key that is meant for what is coming. */
function clear() {
  drawings++;
  zoom.reset();
  show(drawing);
  listElements(null, null);
}

function stepRow(step) {
  const row = (!subject || subject.row) && work?.rows[work.current.index + step];
  if (!row) return;
  visit(row);
  enter();
}

const edits = () => subject?.edits ?? [];
const outline = () => edits().at(-1) ?? subject?.outline;

async function redraw() {
  const [shown, turn] = [outline(), ++drawings];
  const hadFocus = byId("sstc-view").contains(document.activeElement);
  let trees, problem;
  try {
    trees = shown && (await api.post("trees", shown));
  } catch (error) {
    problem = error.message;
  }
  if (turn !== drawings) return;
  show(drawing, trees && draw(shown, trees));
  listElements(shown, trees || null, (link) => edit(withoutPair, link));
  describe(problem);
  if (hadFocus) moveTo(cursor);
}

function describe(problem) {
  if (!subject) return;
  const canEdit = Boolean(outline()) && !bank.read_only;
  show(byId("sstc-title"), subject.title);
  show(byId("sstc-state"), edits().length ? `${counted(edits().length, "edit")} not learned yet` : "");
  byId("make-root").disabled = byId("unlink").disabled = !canEdit;
  byId("undo-edit").disabled = !edits().length;
  byId("learn-sstc").disabled = bank.read_only || !(canEdit || subject.row?.text.trim());
  show(byId("sstc-hint"), problem ?? hint());
  byId("sstc-hint").classList.toggle("problem", Boolean(problem));
  for (const part of drawing.querySelectorAll("[data-word]")) {
    const isPicked = part.dataset.side === picked?.side && Number(part.dataset.word) === picked.word;
    part.classList.toggle("picked", isPicked);
    part.ariaPressed = isPicked;
  }
}

function hint() {
  if (!outline()) {
    if (bank.away) return new api.Away().message;
    if (subject.row) return "This row's text has no trees yet. Learn it, and the bank will annotate it.";
    return "Open a document, or find an example in the concordance, to see its trees and links.";
  }
  if (bank.read_only) return "Each node shows SNODE/STREE. The server is read-only, so nothing here can be changed.";
  if (!picked) return "Each node shows SNODE/STREE. Pick a word or a node to change its head or its link.";
  const word = outline()[picked.side].words[picked.word];
  return `Now pick the new head of “${word}” on its own side, or a word on the other side to link or unlink.`;
}

function tokenAt({ side, word }) {
  return drawing.querySelector(`.token[data-side="${side}"][data-word="${word}"]`);
}

function moveTo(place) {
  if (!tokenAt(place)) return;
  tokenAt(cursor)?.setAttribute("tabindex", -1);
  cursor = place;
  tokenAt(cursor).setAttribute("tabindex", 0);
  tokenAt(cursor).focus();
  lightPair(cursor);
}

/** To the word's counterpart if it has one, else to the word in the same place. */
function crossTo(side) {
  if (!outline()) return;
  const [counterpart] = pairAt(outline(), cursor.side, cursor.word)[side];
  if (side !== cursor.side) moveTo({ side, word: counterpart ?? Math.min(cursor.word, outline()[side].words.length - 1) });
}

function lightPair({ side, word }) {
  light(pairAt(outline(), side, word), outline()[side].links[word]);
}

function pick(place) {
  moveTo(place);
  const first = picked;
  picked = first || bank.read_only ? null : place;
  if (!first || (first.side === place.side && first.word === place.word)) describe();
  else edit(first.side === place.side ? withHead : withLinkToggled, first.side, first.word, place.word);
}

function edit(change, ...where) {
  if (!outline() || bank.read_only) return;
  picked = null;
  try {
    subject.edits.push(change(outline(), ...where));
    saveAndRedraw();
  } catch (error) {
    describe(error.message);
  }
}

/** These two act on the word that has the focus, which after a click is the one picked. */
function makeRoot() {
  edit(withRoot, cursor.side, cursor.word);
}

function unlink() {
  edit(withoutLink, cursor.side, cursor.word);
}

function undoEdit() {
  if (edits().pop()) saveAndRedraw();
}

function saveAndRedraw() {
  if (subject.row) work.editTree(subject.row, outline());
  redraw();
}

async function confirmRow(learner) {
  const { row } = learner;
  await work.confirm(row);
  if (learner !== subject) return;
  if (row.problem) return describe(row.problem);
  if (!row.unsent) notify("Learned.");
  await enter();
}

/** It takes the example's place. One of the starter or of a lower bank stays, and is overruled by a correction. */
async function learnExample(learner) {
  const [{ hit }, given, count] = [learner, outline(), learner.edits.length];
  const { source, target, context } = hit.example;
  const answer = hit.editable
    ? await replaceExample(hit.example, { outline: given })
    : await postOrAsk("corrections", { source, target, context, outline: given });
  const next = subjectOf({ ...hit, example: answer.example ?? hit.example, outline: given });
  next.edits.push(...learner.edits.splice(0).slice(count)); // Those that were made meanwhile.
  await refresh();
  notify(hit.editable ? "Learned, in place of the old example." : "Learned.");
  explain(answer.notes ?? []);
  if (learner !== subject) return;
  subject = next;
  await redraw();
}

async function learn() {
  if (learning || !subject || byId("learn-sstc").disabled) return;
  if (subject.row) return confirmRow(subject);
  learning = true;
  try {
    await learnExample(subject);
  } catch (error) {
    describe(error.message);
  } finally {
    learning = false;
  }
}

function onWords(type, handle) {
  drawing.addEventListener(type, (event) => {
    const { side, word } = event.target.closest("[data-word]")?.dataset ?? {};
    if (side) handle({ side, word: Number(word) }, event);
  });
}

onWords("click", pick);
onWords("pointerover", lightPair);
onWords("keydown", (place, event) => {
  if (!["Enter", " "].includes(event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  pick(place);
});
byId("make-root").onclick = once(makeRoot);
byId("unlink").onclick = once(unlink);
byId("undo-edit").onclick = once(undoEdit);
byId("learn-sstc").onclick = learn;
bank.addEventListener("back", () => byId("sstc-view").hidden || (subject?.row ? enter() : redraw()));
addEventListener("beforeunload", (event) => {
  if ([...unlearned.values()].some((outlines) => outlines.length)) event.preventDefault();
});
