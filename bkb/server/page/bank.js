// What the page knows of the bank, kept up to date whoever changes it.

import * as api from "./api.js";
import { byId, counted, h, show } from "./dom.js";
import { ask, complain } from "./notices.js";

const WATCH_MS = 10000;
const RETRY_MS = 1500;

/** Has the fields of /api/bank, and `history`. Fires "change" when the bank has changed, and "back" after an absence. */
export const bank = Object.assign(new EventTarget(), { history: null, away: false });

let timer;
let looking = Promise.resolve();

/** Look at the bank again. Looks take turns, so an old answer never replaces a newer one. */
export function refresh() {
  looking = looking.then(look).catch((error) => error instanceof api.Away || complain(error));
  return looking;
}

export async function watch() {
  api.connection.addEventListener("away", () => setAway(true));
  addEventListener("focus", refresh);
  await refresh();
  if (!bank.history) await new Promise((resolve) => bank.addEventListener("change", resolve, { once: true }));
}

async function look() {
  lookAgainIn(WATCH_MS);
  const history = await historyOnceAdmitted();
  const changed = !bank.history || history[0]?.token !== bank.history[0]?.token;
  const wasAway = bank.away;
  if (changed || wasAway) {
    const facts = await api.get("bank");
    if (bank.id && bank.id !== facts.id) return location.reload(); // Waiting corrections are for the other bank.
    Object.assign(bank, facts, { history });
    describe();
  }
  setAway(false);
  if (changed) bank.dispatchEvent(new Event("change"));
  if (wasAway) bank.dispatchEvent(new Event("back"));
}

async function historyOnceAdmitted() {
  for (let tries = 0; ; tries++) {
    try {
      return await api.get("history");
    } catch (error) {
      if (error.status !== 403) throw error;
      const input = h("input", { type: "password", "aria-label": "API key", pattern: api.KEY_PATTERN, required: "" });
      const reason = tries ? error.message : "Open the whole address that bkb serve printed, or give the key here.";
      if (await ask("This server needs its API key", [h("p", {}, reason), input], "Unlock")) api.setKey(input.value);
    }
  }
}

function lookAgainIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(refresh, milliseconds);
}

function setAway(away) {
  bank.away = away;
  byId("away").hidden = !away;
  if (away) lookAgainIn(RETRY_MS);
}

function describe() {
  const facts = [bank.name, `${bank.source_name} → ${bank.target_name}`, counted(bank.examples, "example")];
  if (bank.over.length) facts.push(`over ${bank.over.join(", ")}`);
  show(byId("bank"), bank.read_only && h("span", { class: "badge warn" }, "Read-only"), " ", facts.join(" · "));
  byId("bank").title = facts.join(" · ");
}
