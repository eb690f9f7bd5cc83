// The Concordance view.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { byId, h, passage, show } from "./dom.js";
import { exampleForm } from "./example.js";
import { complain, notify } from "./notices.js";
import { Pager } from "./pager.js";
import { focusEntry, once } from "./pressing.js";
import { go } from "./views.js";
import { marked } from "./words.js";

const [query, side, list] = [byId("query"), byId("side"), byId("hits")];
const pager = new Pager("concordance", [...byId("concordance-view").querySelectorAll(".pager")], load);
const forms = new Map(); // By example: the edit that is under way. It outlasts a look at another page or view.
let asked = { q: "" };

/** Searches for the words that were selected in a row, if any were. */
export function enter(selected) {
  const words = selected?.source ?? selected?.target;
  [side.options[1].text, side.options[2].text] = [bank.source_name, bank.target_name];
  if (words) [query.value, side.value] = [words, ""];
  query.focus();
  query.select();
  (words ? search() : load()).catch(complain);
}

function search() {
  asked = { q: query.value.trim(), ...(side.value && { side: side.value }) };
  pager.offset = 0;
  return load();
}

async function load() {
  const { q } = asked;
  if (!q) pager.clear();
  const hits = q ? await pager.load(asked) : [];
  if (!hits) return;
  const count = hits.length ? `${pager.describe("example")} with “${q}”` : `No example has “${q}”. Only whole words match.`;
  show(byId("hit-count"), q && count);
  show(list, hits.map(entryOf));
}

function entryOf(hit, place) {
  const { example, outline } = hit;
  const canChange = hit.editable && !bank.read_only;
  if (canChange && forms.has(example.number)) return h("li", { class: "editing" }, forms.get(example.number));
  const button = (text, label, onclick) => h("button", { class: "quiet", "aria-label": `${label} example ${example.number}`, onclick }, text);
  const facts = [example.bank, example.origin || example.kind, example.context];
  return h(
    "li",
    {},
    passage(bank.source_lang, marked(outline.source, hit.source)),
    passage(bank.target_lang, marked(outline.target, hit.target)),
    h("span", { class: "muted small text" }, facts.filter(Boolean).join(" · ")),
    h(
      "div",
      { class: "tools" },
      ["example", "correction"].includes(example.kind) && button("S-SSTC", "S-SSTC of", () => go("sstc", hit)),
      canChange && button("Edit", "Edit", () => edit(hit, place)),
      canChange && button("Remove", "Remove", once(() => remove(example, place))),
    ),
  );
}

function edit(hit, place) {
  const form = exampleForm(hit.example, async () => {
    const shownAt = [...list.children].indexOf(form.parentElement);
    forms.delete(hit.example.number);
    await changed(shownAt);
  });
  forms.set(hit.example.number, form);
  list.children[place].replaceWith(entryOf(hit, place));
  form.elements.target.focus();
}

async function remove(example, place) {
  try {
    await api.remove(`examples/${example.number}`);
    notify(`Removed example ${example.number}. History can undo that.`);
  } finally {
    await changed(place);
  }
}

async function changed(place) {
  await Promise.all([load(), refresh()]);
  if (!byId("concordance-view").hidden) focusEntry(list, place, query);
}

side.onchange = () => search().catch(complain);
byId("search-form").onsubmit = (event) => {
  event.preventDefault();
  search().catch(complain);
};
