// The History view.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { byId, dated, h, show } from "./dom.js";
import { ask, complain, notify } from "./notices.js";
import { Pager } from "./pager.js";
import { focusEntry, once } from "./pressing.js";

const TONES = { learn: "good", "add term": "own", edit: "own", remove: "bad", "remove term": "bad", erase: "bad" };
const ON_TERMS = { import: "add term", remove: "remove term" };
const OF_ONE = /^(correction|term|example|entry): /; // How the summary of a change to one example starts.

const [list, title] = [byId("changes"), byId("history-title")];
const pager = new Pager("history", [...byId("history-view").querySelectorAll(".pager")], load);
let nextToRedo;

export function enter() {
  pager.offset = 0;
  show(list, bank.history.slice(0, 1).map(entryOf)); // A key that follows at once finds the last change.
  (list.querySelector("button") ?? title).focus();
  load().catch(complain);
  refresh();
}

async function load() {
  const [changes, undone] = await Promise.all([pager.load(), api.get("history/undone")]);
  if (!changes) return;
  const focused = document.activeElement;
  const place = [...list.children].findIndex((entry) => entry.contains(focused));
  const wasOn = list.children[place]?.dataset.number;
  show(byId("change-count"), changes.length ? pager.describe("change") : "No changes yet.");
  show(list, changes.map(entryOf));
  [nextToRedo] = undone;
  byId("redoing").hidden = !nextToRedo || bank.read_only;
  show(byId("next-to-redo"), nextToRedo && `Undone: ${nextToRedo.action}, ${summaryOf(nextToRedo)}`);
  if (place < 0) return;
  const sameButton = focused.matches("button") && list.querySelector(`[data-number="${wasOn}"] button`);
  if (sameButton) sameButton.focus();
  else focusEntry(list, place, title);
}

const summaryOf = (change) => change.summary.replace(OF_ONE, "");

function entryOf(change) {
  const [id, onclick] = [`change-${change.number}`, once(() => undo(change))];
  const action = (change.summary.startsWith("term: ") && ON_TERMS[change.action]) || change.action;
  return h(
    "li",
    { "data-number": change.number },
    h("span", { class: `badge ${TONES[action] ?? ""}` }, action),
    h("span", { class: "text", id }, summaryOf(change)),
    h("time", { class: "muted small", datetime: change.time }, dated(change.time)),
    !bank.read_only && h("button", { "aria-describedby": id, onclick }, "Undo"),
  );
}

/** A new change ends what can be redone, so anything but a change to one example is asked about first. */
async function undo(change) {
  const warning =
    change.action === "erase"
      ? "This only takes the erasure off the history. What was erased cannot come back."
      : `This takes back the whole ${change.action} (${change.summary}). It can be redone until the bank is changed again.`;
  if (OF_ONE.test(change.summary) || (await ask("Undo this change?", warning, "Undo it", "Keep it"))) {
    await send("undo", change, "Undone");
  }
}

async function redo() {
  await send("redo", nextToRedo, "Redone");
  if (byId("redoing").hidden) title.focus();
}

async function send(route, change, outcome) {
  try {
    await api.post(route, { token: change.token });
    notify(`${outcome}: ${summaryOf(change)}`);
  } finally {
    await Promise.all([load(), refresh()]);
  }
}

byId("redo").onclick = once(redo);
byId("redo").onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());
bank.addEventListener("change", () => byId("history-view").hidden || load().catch(complain));
