// Release 0.1.0 kept documents in the browser: each file in IndexedDB, and each typed row in localStorage.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { notify } from "./notices.js";
import { forget, keep, keysUnder, recall } from "./storage.js";

const DATABASE = "workbench";

/** Give them to the server. The browser lets go of one only when the server has it. */
export async function takeOver() {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return;
  const database = await settled(indexedDB.open(DATABASE));
  const store = (mode) => database.transaction("documents", mode).objectStore("documents");
  const documents = await settled(store("readonly").getAll());
  let left = documents.length;
  for (const saved of documents) {
    if (!(await send(saved))) continue;
    await settled(store("readwrite").delete(saved.id));
    keysUnder(`${saved.id}/`).forEach(forget);
    left--;
  }
  database.close();
  if (!left) indexedDB.deleteDatabase(DATABASE);
}

/** A document that only another bank has learned from is that bank's, and waits for its server. */
async function send({ id, title, original, rows }) {
  const edits = rows.map((_, index) => recall(`${id}/${index}`));
  const banks = edits.flatMap((edit) => edit?.bank ?? []);
  if (banks.length && !banks.includes(bank.id)) return false;
  const kept = rows.map(({ source, context }, index) => ({
    source,
    context,
    text: edits[index]?.text.toWellFormed() ?? null,
    confirmed: ["learned", "waiting"].includes(edits[index]?.state),
  }));
  const post = (name) => api.post("documents", { id, title, name, content: original.content, kept, again: true });
  try {
    await post(original.name).catch((error) => {
      if (error.status !== 400) throw error;
      return post(`${original.name}.txt`); // That release took any kind of file that it did not know for plain text.
    });
  } catch (error) {
    notify(`“${title}” stays in this browser for now. ${error.message}`, "bad");
    return false;
  }
  keep(`current/${id}`, recall(`${id}/current`) ?? 0);
  return true;
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
