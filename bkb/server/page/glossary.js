// The Glossary view.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { byId, counted, h, passage, show } from "./dom.js";
import { postOrAsk } from "./insisting.js";
import { complain, notify } from "./notices.js";
import { once } from "./pressing.js";

const MAX_SHOWN = 200;
const [source, target] = [byId("term-source"), byId("term-target")];
let terms = [];

/** Offers the words that were selected in a row, if any were, as a new term. */
export function enter(selected) {
  source.value = selected?.source ?? source.value;
  target.value = selected?.target ?? target.value;
  (selected?.source ? target : source).focus();
  byId("add-term").disabled = bank.read_only;
  load().catch(complain);
}

async function load() {
  terms = await api.get("terms");
  list();
}

/** What is typed in the form narrows the list. */
function list() {
  const has = (text, input) => text.toLowerCase().includes(input.value.trim().toLowerCase());
  const found = terms.filter((term) => has(term.source, source) && (source.value || has(term.target, target)));
  const shown = found.slice(0, MAX_SHOWN);
  const all = counted(terms.length, "term");
  const count = shown.length < terms.length ? `${shown.length} of ${all}. What you type above narrows the list.` : all;
  show(byId("term-count"), terms.length ? count : "No terms yet.");
  show(byId("terms"), shown.map(entryOf));
}

function entryOf(term) {
  const onclick = once(() => remove(term));
  return h(
    "li",
    {},
    passage(bank.source_lang, term.source),
    passage(bank.target_lang, term.target),
    h("span", { class: "muted", title: "It holds only in this context" }, term.context ?? ""),
    term.lower_bank
      ? h("span", { class: "muted", title: "Add a term of your own to take its place" }, term.lower_bank)
      : !bank.read_only && h("button", { class: "quiet", "aria-label": `Remove ${term.source}`, onclick }, "Remove"),
  );
}

async function add() {
  const term = { source: source.value, target: target.value };
  await postOrAsk("terms", term);
  if (source.value === term.source && target.value === term.target) byId("term-form").reset();
  await changed(`Added “${term.source}”.`);
}

async function remove(term) {
  await api.remove("terms", { source: term.source, context: term.context ?? "" });
  await changed(`Removed “${term.source}”. History can undo that.`);
}

async function changed(message) {
  notify(message);
  source.focus();
  await Promise.all([load(), refresh()]);
}

byId("term-form").oninput = list;
byId("term-form").onsubmit = (event) => {
  event.preventDefault();
  add().catch(complain);
};
