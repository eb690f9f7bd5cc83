// The Concordance view.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { byId, counted, h, passage, show } from "./dom.js";
import { complain } from "./notices.js";
import { go } from "./views.js";
import { marked } from "./words.js";

const LIMIT = 50;
const query = byId("query");
let searches = 0;

/** Searches for the words that were selected in a row, if any were. */
export function enter(selected) {
  query.value = selected?.source ?? selected?.target ?? query.value;
  query.focus();
  query.select();
  search().catch(complain);
}

async function search() {
  const [q, turn] = [query.value.trim(), ++searches];
  const hits = q ? await api.get("concordance", { q, limit: LIMIT }) : [];
  if (turn !== searches) return;
  const count = hits.length === LIMIT ? `The ${LIMIT} shortest examples` : counted(hits.length, "example");
  show(byId("hit-count"), q && (hits.length ? `${count} with “${q}”` : `No example has “${q}”. Only whole words match.`));
  show(byId("hits"), hits.map(entryOf));
}

function entryOf(hit) {
  const { example, outline } = hit;
  const isSentence = ["example", "correction"].includes(example.kind);
  const label = `S-SSTC of example ${example.number}`;
  return h(
    "li",
    {},
    passage(bank.source_lang, marked(outline.source, hit.source)),
    passage(bank.target_lang, marked(outline.target, hit.target)),
    h("span", { class: "muted small text" }, [example.origin || example.kind, example.context].filter(Boolean).join(" · ")),
    isSentence && h("button", { class: "quiet", "aria-label": label, onclick: () => go("sstc", hit) }, "S-SSTC"),
  );
}

byId("search-form").onsubmit = (event) => {
  event.preventDefault();
  search().catch(complain);
};
