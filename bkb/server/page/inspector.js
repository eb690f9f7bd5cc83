// The panel beside the rows: the current row's alternatives and examples, and the evidence for one word.

import { bank } from "./bank.js";
import { byId, h, passage, show } from "./dom.js";
import { contrasted, phraseOf } from "./words.js";
import { go } from "./views.js";

const muted = (text) => h("p", { class: "muted" }, text);

/** `choose(text)` puts an alternative into the row. */
export function describeRow(row, choose) {
  const { draft } = row;
  show(byId("row-notes"), notesOn(row));
  showAlternatives(draft ? [draft.text, ...draft.alternatives].filter((text) => text !== row.text) : [], draft?.text, choose);
  const match = draft?.match;
  show(byId("closest"), match ? card(match.example, `${Math.round(match.similarity)}% alike`) : muted("None is close."));
}

/** `pair` is a word with its counterparts, and `piece` the evidence that holds it. */
export function describeWord(row, pair, piece) {
  if (!pair) return show(byId("evidence"), muted("Point at a word, or move the caret into it, to see its example."));
  const { source, target } = row.draft.outline;
  const phrases = [phraseOf(source, pair.source), phraseOf(target, pair.target)];
  const used = { source: piece.source.map((at) => source.words[at]), target: piece.target.map((at) => target.words[at]) };
  const isUnknown = used.source.some((word) => row.draft.unknown.includes(word));
  show(
    byId("evidence"),
    h("p", { class: "counterparts text" }, phrases.map((phrase) => phrase || "∅").join(" → ")),
    piece.example ? card(piece.example, null, used) : muted(isUnknown ? "No example has this word, so it was copied." : "Copied as it is."),
  );
}

export function focusAlternatives() {
  const first = byId("alternatives").querySelector("button");
  first?.focus();
  return Boolean(first);
}

function notesOn(row) {
  const unknown = row.state === "learned" ? [] : (row.draft?.unknown ?? []);
  const toGlossary = (word) => h("button", { title: "Add to the glossary", onclick: () => go("glossary", { source: word }) }, word);
  return [
    row.edit?.problem ? h("p", { class: "problem" }, row.edit.problem) : null,
    row.state === "updated" && h("div", {}, h("h2", {}, "Before the update"), passage(bank.target_lang, row.previous)),
    unknown.length > 0 && h("div", {}, h("h2", {}, "Unknown words"), h("div", { class: "actions" }, unknown.map(toGlossary))),
  ];
}

let shownAlternatives;

/** The buttons are left alone while their texts are the same, so that they keep the focus. */
function showAlternatives(texts, best, choose) {
  if (JSON.stringify([texts, best]) === shownAlternatives) return;
  shownAlternatives = JSON.stringify([texts, best]);
  const hadFocus = byId("alternatives").contains(document.activeElement);
  const common = { class: "text", dir: "auto", lang: bank.target_lang, onkeydown: step };
  const buttons = texts.map((text) => h("button", { ...common, onclick: () => choose(text) }, contrasted(text, best)));
  show(byId("alternatives"), buttons.length ? buttons : muted("None."));
  if (hadFocus) focusAlternatives();
}

function step(event) {
  const sibling = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!sibling || event.altKey) return;
  event.preventDefault();
  event.target[sibling]?.focus();
}

function card(example, remark, used = { source: [], target: [] }) {
  const facts = [remark, `${example.kind} ${example.number}`, example.origin !== example.kind && example.origin, example.context];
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
