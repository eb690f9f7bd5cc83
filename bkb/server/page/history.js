// The History view.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { byId, counted, dated, h, show } from "./dom.js";
import { ask, complain, notify } from "./notices.js";

const TONES = { learn: "good", "add term": "own", remove: "bad", "remove term": "bad" };
const ON_TERMS = { import: "add term", remove: "remove term" };
const OF_ONE = /^(correction|term): /; // How the summary of a change to one correction or one term starts.

export async function enter() {
  list();
  takeFocus();
  await refresh();
}

function list() {
  const { history } = bank;
  const hadFocus = byId("history-view").contains(document.activeElement);
  const isCut = history.at(-1)?.number > 2;
  show(byId("change-count"), history.length ? `${isCut ? "The last " : ""}${counted(history.length, "change")}` : "No changes yet.");
  show(byId("changes"), history.map(entryOf));
  if (hadFocus) takeFocus();
}

function takeFocus() {
  (byId("changes").querySelector("button") ?? byId("history-title")).focus();
}

function entryOf(change, place) {
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault(); // Or it undoes them all.
  const button = h("button", { "aria-describedby": "change-0", onclick: () => undo(change), onkeydown }, "Undo");
  const action = (change.summary.startsWith("term: ") && ON_TERMS[change.action]) || change.action;
  return h(
    "li",
    {},
    h("span", { class: `badge ${TONES[action] ?? ""}` }, action),
    h("span", { class: "text", id: `change-${place}` }, change.summary.replace(OF_ONE, "")),
    h("time", { class: "muted small", datetime: change.time }, dated(change.time)),
    place === 0 && !bank.read_only && button,
  );
}

/** There is no redo, so anything but one correction or one term is asked about first. */
async function undo(change) {
  const warning = `This takes back the whole ${change.action} (${change.summary}). It cannot be redone here.`;
  if (!OF_ONE.test(change.summary) && !(await ask("Undo this change?", warning, "Undo it", "Keep it"))) return;
  try {
    await api.post("undo", { token: change.token });
    notify(`Undone: ${change.summary.replace(OF_ONE, "")}`);
  } catch (error) {
    complain(error);
  }
  await refresh();
}

bank.addEventListener("change", () => byId("history-view").hidden || list());
