// A document's edits on their way to the server. The browser keeps each until it is answered, and sends it again if
// need be. The server knows an edit by its id, and makes it once.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { byId, show } from "./dom.js";
import { postOrAsk } from "./insisting.js";
import { forget, keep, keysUnder, newId, recall } from "./storage.js";

const RETRY_MS = 1500;
const BATCH = 200;
const AUTHOR = newId();

/** What this browser has not got rid of yet, for this bank: of one document, or of all. */
export const unsent = (documentId = "") => keysUnder(`unsent/${bank.id}/${documentId}`).map(recall);

export const discard = ({ document, edit }) => forget(keyOf(document, edit.row));

const keyOf = (documentId, row) => `unsent/${bank.id}/${documentId}/${row}`;

/**
 * Holds the newest entry for each row: {document, edit, confirm, time}.
 *
 * The `owner` has the document's `revision`, and is told `answered(entries, changes, refusal)`.
 * Its `restore()` makes the document again, if it was deleted.
 */
export class Outbox {
  #entries;
  #sending = null;
  #timer;

  constructor(documentId, owner) {
    Object.assign(this, { documentId, owner });
    const entries = unsent(`${documentId}/`).sort((a, b) => a.time - b.time);
    this.#entries = new Map(entries.map((entry) => [entry.edit.row, entry]));
  }

  get(row) {
    return this.#entries.get(row);
  }

  get entries() {
    return [...this.#entries.values()];
  }

  add(edit, confirm) {
    const seen = this.get(edit.row)?.edit.seen ?? edit.seen;
    const entry = { document: this.documentId, edit: { ...edit, seen, id: newId(), author: AUTHOR }, confirm, time: Date.now() };
    this.#entries.delete(edit.row);
    this.#entries.set(edit.row, entry);
    keep(keyOf(this.documentId, edit.row), entry);
    if (!bank.away) queueMicrotask(() => this.flush());
  }

  /** Resolves once each entry has been tried. Those that are left are tried again soon. */
  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  async #sendAll() {
    clearTimeout(this.#timer);
    const failed = new Set();
    let trouble = null;
    for (let entries; (entries = this.#next(failed)).length; ) {
      try {
        await this.#send(entries);
      } catch (error) {
        trouble = error;
        if (error instanceof api.Away) break;
        for (const entry of entries) failed.add(entry);
      }
    }
    if (trouble) this.#timer = setTimeout(() => this.flush(), RETRY_MS);
    byId("unsaved").hidden = !trouble || trouble instanceof api.Away;
    show(byId("unsaved-cause"), trouble?.message);
  }

  /** One confirmation, or the plain edits before the next. */
  #next(failed) {
    const entries = this.entries.filter((entry) => !failed.has(entry)).slice(0, BATCH);
    const confirmation = entries.findIndex((entry) => entry.confirm);
    return confirmation < 0 ? entries : entries.slice(0, Math.max(confirmation, 1));
  }

  /** Throws if the same request may work later. */
  async #send(entries) {
    const [route, since] = [`documents/${this.documentId}`, this.owner.revision];
    try {
      const changes = entries[0].confirm
        ? await postOrAsk(`${route}/confirmations`, { since, ...entries[0].edit })
        : await api.post(`${route}/edits`, { since, edits: entries.map(({ edit }) => edit) });
      this.#settle(entries);
      this.owner.answered(entries, changes);
    } catch (error) {
      if (error.status === 404) return this.owner.restore();
      if (error.status !== 400 || !entries[0].confirm) throw error;
      const changes = await api.post(`${route}/edits`, { since, edits: [] }); // The text was saved, with the cause.
      this.#settle(entries);
      this.owner.answered(entries, changes, error);
    }
  }

  #settle(entries) {
    for (const entry of entries) {
      const { row, id } = entry.edit;
      if (this.get(row) === entry) this.#entries.delete(row);
      if (recall(keyOf(this.documentId, row))?.edit.id === id) discard(entry);
    }
  }
}
