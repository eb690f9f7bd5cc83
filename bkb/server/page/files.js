// A file on its way in, and its translation on its way out.

import * as api from "./api.js";
import { counted, h } from "./dom.js";
import { ask } from "./notices.js";
import { newId } from "./storage.js";

const MAX_BYTES = 7e6 + 1; // Over any limit of the server's. So much of a huge file is enough to tell what is wrong with it.
const MAX_LISTED = 20;

/** Have the server make a document of a file. Resolves to its id, and to whether it is new. */
export async function take(file, title) {
  const opening = { id: newId(), title, name: file.name, content: await base64Of(file) };
  const found = await api.post("documents", opening);
  if (found.id === opening.id) return { id: found.id, isNew: true };
  const progress = `You have it as “${found.title}”, with ${found.confirmed_rows} of ${counted(found.rows, "row")} confirmed.`;
  const startsAgain = (await ask("You have worked on this file before", progress, "Go on with it", "Start again")) === false;
  return { id: startsAgain ? (await api.post("documents", { ...opening, again: true })).id : found.id, isNew: startsAgain };
}

/** Resolves to a row that the user would rather mend first, if there is one. */
export async function download(work) {
  await work.outbox.flush();
  if (work.isDeleted) await work.restore();
  const { name, content, left, warnings, changes } = await api.post(`documents/${work.id}/download`, { since: work.revision });
  work.receive(changes);
  const unsaved = work.rows.filter((row) => row.unsent && (row.text.trim() !== row.saved.text || row.state !== row.saved.state));
  if (unsaved.length) throw new Error(`Nothing was downloaded: the server has not saved ${counted(unsaved.length, "row")} yet.`);
  if (left.length || warnings.length) {
    const causes = [...left.map(({ row, cause }) => `Row ${row + 1}: ${cause}.`), ...warnings];
    const body = [h("p", {}, "In the file, these stay untranslated or keep their source."), listOf(causes)];
    if (!(await ask("Some rows cannot be written", body, "Download anyway", "Go back"))) return work.rows[left[0]?.row];
  }
  save(name, content);
}

function listOf(lines) {
  const more = lines.length > MAX_LISTED ? [`And ${lines.length - MAX_LISTED} more.`] : [];
  return h("ul", {}, [...lines.slice(0, MAX_LISTED), ...more].map((line) => h("li", {}, line)));
}

function save(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose a file, not a folder.`));
    reader.readAsDataURL(file.slice(0, MAX_BYTES));
  });
}
