// The Documents view: paste a text, open a file, or go back to earlier work.

import { byId, counted, dated, h, show } from "./dom.js";
import * as editor from "./editor.js";
import { take } from "./files.js";
import { ask, complain } from "./notices.js";
import { allDocuments, deleteDocument, keep, recall } from "./storage.js";
import { go } from "./views.js";

const paste = byId("paste");
let starting = false;

export const keys = { "Control+Enter": () => byId("paste-form").requestSubmit() };

export function enter() {
  paste.value ||= recall("paste") ?? "";
  paste.focus();
  list().catch(complain);
}

async function list() {
  const documents = (await allDocuments()).sort((a, b) => b.time - a.time);
  byId("kept").hidden = !documents.length;
  show(byId("kept-list"), documents.map(entryOf));
}

function entryOf(saved) {
  const learned = saved.rows.filter((_, index) => recall(`${saved.id}/${index}`)?.state === "learned").length;
  const reopen = (event) => {
    event.preventDefault();
    open(saved);
  };
  return h(
    "li",
    {},
    h("a", { href: "#translate", dir: "auto", onclick: reopen }, saved.title),
    h("span", { class: "muted" }, `${learned} of ${counted(saved.rows.length, "row")} learned`),
    h("span", { class: "muted small" }, dated(saved.time)),
    h("button", { class: "quiet", "aria-label": `Delete ${saved.title}`, onclick: () => discard(saved) }, "Delete"),
  );
}

function open(saved) {
  if (saved.id !== editor.work?.saved.id) editor.open(saved);
  go("translate");
}

async function discard(saved) {
  const warning = "Its rows go from this browser for good. What the bank learned from them stays.";
  if (!(await ask(`Delete “${saved.title}”?`, warning, "Delete", "Keep it"))) return;
  if (saved.id === editor.work?.saved.id) editor.open(null);
  await deleteDocument(saved.id);
  enter();
}

/** Resolves to whether the file is now open. */
async function start(file, title = file.name) {
  if (starting) return false;
  starting = true;
  try {
    open(await take(file, title));
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    starting = false;
  }
}

function titleOf(text) {
  const characters = [...text.trim().split("\n", 1)[0].slice(0, 200)];
  return characters.length > 48 ? `${characters.slice(0, 47).join("").trim()}…` : characters.join("");
}

paste.oninput = () => keep("paste", paste.value);
byId("paste-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await start(new File([paste.value], "text.txt"), titleOf(paste.value))) keep("paste", (paste.value = ""));
};
byId("choose-file").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files[0]) await start(target.files[0]);
  target.value = "";
};
addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  start(event.dataTransfer.files[0]);
});
