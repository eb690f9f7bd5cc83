// What the browser keeps. Documents are large and go in IndexedDB. Typed text goes in localStorage, which is written
// before the keystroke's handler returns, under a key a row, so that two tabs never overwrite each other's rows.

import { notify } from "./notices.js";

const opening = indexedDB.open("workbench");
opening.onupgradeneeded = () => opening.result.createObjectStore("documents", { keyPath: "id" });
const database = new Promise((resolve, reject) => {
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(new Error("This browser lets the page keep nothing. Allow it to store site data."));
});

export const allDocuments = () => withDocuments("readonly", (store) => store.getAll());
export const loadDocument = (id) => withDocuments("readonly", (store) => store.get(id));
export const saveDocument = (saved) => withDocuments("readwrite", (store) => store.put(saved));

export async function deleteDocument(id) {
  await withDocuments("readwrite", (store) => store.delete(id));
  for (const key of Object.keys(localStorage)) if (key.startsWith(`${id}/`)) localStorage.removeItem(key);
}

export const recall = (key) => JSON.parse(localStorage.getItem(key));

export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    notify("The browser's storage is full, so this text would not survive a reload. Delete old documents.", "bad");
  }
}

async function withDocuments(mode, act) {
  const transaction = (await database).transaction("documents", mode);
  const request = act(transaction.objectStore("documents"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error("The browser could not keep the document. Delete old ones."));
  });
}
