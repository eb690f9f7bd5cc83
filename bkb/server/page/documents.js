// The Documents view: paste a text, open a file, or go back to earlier work.

import * as api from "./api.js";
import { byId, dated, h, show } from "./dom.js";
import * as editor from "./editor.js";
import { take } from "./files.js";
import { ask, complain } from "./notices.js";
import { progressOf } from "./review.js";
import { forget, keep, recall } from "./storage.js";
import { go, started } from "./views.js";
import { tellOtherTabs } from "./work.js";

const paste = byId("paste");
let starting = false;

export const keys = { "Control+Enter": () => byId("paste-form").requestSubmit() };

export function enter() {
  paste.value ||= recall("paste") ?? "";
  paste.focus();
  list().catch(complain);
}

async function list() {
  const documents = await api.get("documents");
  byId("kept").hidden = !documents.length;
  show(byId("kept-list"), documents.map(entryOf));
}

function entryOf(summary) {
  const reopen = (event) => {
    event.preventDefault();
    open(summary.id).catch(complain);
  };
  const onclick = () => discard(summary).catch(complain);
  return h(
    "li",
    {},
    h("a", { href: "#translate", dir: "auto", onclick: reopen }, summary.title),
    h("span", { class: "muted" }, progressOf(summary.confirmed_words, summary.words)),
    h("span", { class: "muted small" }, dated(summary.time)),
    h("button", { class: "quiet", "aria-label": `Delete ${summary.title}`, onclick }, "Delete"),
  );
}

async function open(documentId, isNew) {
  if (documentId !== editor.work?.id) await editor.open(documentId, isNew);
  go("translate");
}

async function discard({ id, title }) {
  const warning = "Its file and its rows go for good. What the bank learned from them stays.";
  if (!(await ask(`Delete “${title}”?`, warning, "Delete", "Keep it"))) return;
  if (id === editor.work?.id) {
    await editor.work.outbox.flush();
    editor.close();
  }
  await api.remove(`documents/${id}`, {});
  forget(`current/${id}`);
  tellOtherTabs(id);
  enter();
}

/** Resolves to whether the file is now open. */
async function start(file, title = file.name) {
  if (starting) return false;
  starting = true;
  show(byId("refusal"));
  try {
    await started; // A file can be dropped on a page that is still opening the last document.
    const { id, isNew } = await take(file, title);
    await open(id, isNew);
    return true;
  } catch (error) {
    go("documents");
    show(byId("refusal"), h("p", { class: "problem" }, error.message));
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
