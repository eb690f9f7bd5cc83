// The panel about the current row: its alternatives and examples, and the evidence for one word.

import { bank } from "./bank.js";
import { byId, h, passage, show } from "./dom.js";
import { go } from "./views.js";
import { contrasted, phraseOf } from "./words.js";

const inspector = byId("inspector");
const compact = matchMedia("(max-width: 800px), (max-height: 500px)");
const signatures = new Map(); // By element: what it shows.
let currentRow = null;

const muted = (text) => h("p", { class: "muted" }, text);

/** Where there is no room beside the rows, the panel goes into the current row's element. */
export function placeInspector(element = currentRow) {
  currentRow = element;
  const parent = (compact.matches && element) || byId("translate-view");
  if (inspector.parentNode !== parent) parent.append(inspector);
}

/** The `actions` are `choose(text)`, which puts a text into the row, `redraft()` and `point(word)`. */
export function describeRow(row, actions) {
  const { details } = row;
  const texts = details && !row.locked ? [details.text, ...details.alternatives].filter((text) => text !== row.text) : [];
  const notes = [row.index, row.doubts, row.previous, row.saved.displaced, row.isMachine, row.state];
  update("row-notes", notes, () => notesOn(row, actions));
  update("alternatives", [texts, details?.text], () => alternatives(texts, details, actions));
  update("closest", details?.match ?? Boolean(details), () => closest(details));
  update("pieces", [row.index, details?.outline, details?.evidence], () => details && pieces(details, actions));
}

/** `pair` is a word with its counterparts, and `piece` the evidence that holds it. */
export function describeWord(row, pair, piece) {
  if (!pair) return show(byId("evidence"), muted("Point at a word, or choose one here, to see its example."));
  const { source, target } = row.details.outline;
  const used = { source: piece.source.map((at) => source.words[at]), target: piece.target.map((at) => target.words[at]) };
  const isUnknown = used.source.some((word) => row.details.unknown.includes(word));
  const lack = isUnknown ? "No example has this word, so it was copied." : "Copied as it is.";
  showEvidence([phraseOf(source, pair.source), phraseOf(target, pair.target)], piece.example ? card(piece.example, null, used) : muted(lack));
}

/** Why the next word is offered. */
export function describeCompletion({ reason }) {
  if (!reason) return;
  const { source, target, example } = reason;
  const used = { source: source.split(" "), target: target.split(" ") };
  showEvidence([source, target], example ? card(example, null, used) : muted("No example has these words so."));
}

export const focusAlternatives = () => focusFirstIn("alternatives");

export const focusEvidence = () => focusFirstIn("pieces");

export const highlightedAlternative = () => (byId("alternatives").contains(document.activeElement) ? document.activeElement.value : null);

function focusFirstIn(id) {
  const first = byId(id).querySelector("button");
  byId("about").open ||= Boolean(first);
  first?.focus();
  return Boolean(first);
}

/** A part is left alone while it would show the same, and its buttons hand the focus on to those that replace them. */
function update(id, shown, make) {
  const [element, signature] = [byId(id), JSON.stringify(shown)];
  if (signatures.get(element) === signature) return;
  signatures.set(element, signature);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  show(element, make());
  const buttons = [...element.querySelectorAll("button")];
  if (focused) (buttons.find((button) => button.textContent === focused.textContent) ?? currentRow.querySelector("textarea")).focus();
}

function notesOn(row, { choose, redraft }) {
  const part = (title, ...body) => h("div", {}, h("h2", {}, title), ...body);
  const { displaced } = row.saved;
  const doubt = ({ source, cause }) =>
    h("li", {}, h("button", { title: "Add to the glossary", onclick: () => go("glossary", { source }) }, source), ` ${cause}`);
  return [
    displaced && part("Replaced text", h("button", { class: "choice text", onclick: () => choose(displaced) }, displaced)),
    row.previous !== null && part("Before the update", passage(bank.target_lang, row.previous)),
    row.doubts.length > 0 && part("Doubtful words", h("ul", { class: "doubts" }, row.doubts.map(doubt))),
    row.accelerator && part("Accelerator", h("p", {}, "Put ", h("kbd", {}, row.accelerator), " before the letter of your choice.")),
    !row.isMachine && !row.locked && row.state !== "confirmed" && h("button", { class: "quiet", onclick: redraft }, "Draft it again"),
  ].filter(Boolean);
}

function alternatives(texts, details, { choose }) {
  const common = { class: "choice text", dir: "auto", lang: bank.target_lang, onkeydown: step };
  const buttons = texts.map((text) => h("button", { ...common, value: text, onclick: () => choose(text) }, contrasted(text, details.text)));
  return buttons.length ? buttons : details && muted("None.");
}

function closest(details) {
  const match = details?.match;
  return match ? card(match.example, `${Math.round(match.similarity)}% alike`) : details && muted("None is close.");
}

/** A button for each piece of the draft, for those who cannot point. */
function pieces({ outline, evidence }, { point }) {
  return evidence
    .filter((piece) => piece.source.length)
    .map(({ source }) => {
      const choose = () => point({ side: "source", position: source.at(-1) });
      return h("button", { onclick: choose, onfocus: choose, onkeydown: step }, phraseOf(outline.source, source));
    });
}

function step(event) {
  const sibling = /^Arrow(Down|Right)$/.test(event.key) ? "nextElementSibling" : /^Arrow/.test(event.key) && "previousElementSibling";
  if (!sibling || event.altKey) return;
  event.preventDefault();
  event.target[sibling]?.focus();
}

function showEvidence(phrases, origin) {
  show(byId("evidence"), h("p", { class: "counterparts text" }, phrases.map((phrase) => phrase || "∅").join(" → ")), origin);
}

function card(example, remark, used = { source: [], target: [] }) {
  const facts = [remark, `${example.kind} ${example.number}`, example.bank, example.origin !== example.kind && example.origin, example.context];
  return h(
    "div",
    { class: "card example" },
    passage(bank.source_lang, withMarks(example.source, used.source)),
    passage(bank.target_lang, withMarks(example.target, used.target)),
    h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
  );
}

function withMarks(text, words) {
  const wanted = new Set(words.map((word) => word.toLowerCase()));
  const parts = text.split(/([\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}]+)*)/u);
  return parts.map((part, place) => (place % 2 && wanted.has(part.toLowerCase()) ? h("mark", {}, part) : part));
}

function fit() {
  byId("about").open = !compact.matches;
  placeInspector();
}

compact.onchange = fit;
fit();
