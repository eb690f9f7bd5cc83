// The open document, kept in step with the server's.

import * as api from "./api.js";
import { bank, refresh } from "./bank.js";
import { complain, explain } from "./notices.js";
import { Outbox } from "./outbox.js";
import { Row } from "./rows.js";
import { keep, recall } from "./storage.js";

const WATCH_MS = 3000;
const TURN = 100; // Rows.
const otherTabs = new BroadcastChannel("documents");

export const tellOtherTabs = (documentId) => otherTabs.postMessage(documentId);

/** Fires "row" with a row that has changed, "refusal" with {row, cause}, and "presence" when `isDeleted` is known. */
export class Work extends EventTarget {
  isDeleted = false;
  inSight = () => []; // The rows to draft first.
  #syncing = null;
  #syncAgain = false;
  #details = new Map(); // By row: a promise, for the bank as it is.
  #original = null;
  #open = new AbortController();

  constructor({ id, title, warnings, revision, rows }) {
    super();
    Object.assign(this, { id, title, warnings, revision, outbox: new Outbox(id, this) });
    this.rows = rows.map((saved) => new Row(saved, this.outbox));
    this.current = this.rows[recall(`current/${id}`)] ?? this.rows.find((row) => row.state !== "confirmed") ?? this.rows[0];
    const whileOpen = { signal: this.#open.signal };
    for (const type of ["change", "back"]) bank.addEventListener(type, () => this.#follow(), whileOpen);
    otherTabs.addEventListener("message", ({ data }) => data === id && this.sync(), whileOpen);
    const timer = setInterval(() => document.hidden || bank.away || this.sync(), WATCH_MS);
    this.#open.signal.onabort = () => clearInterval(timer);
    queueMicrotask(() => this.#follow());
  }

  close() {
    this.#open.abort();
  }

  visit(row) {
    this.current = row;
    keep(`current/${this.id}`, row.index);
  }

  /** With null, the row goes back to the engine. */
  type(row, text) {
    this.#edit(row, { text: text?.toWellFormed() ?? null });
  }

  /** From then on the row is the user's, so no new draft can take the tree away. */
  editTree(row, outline) {
    const { text } = outline.target;
    this.#edit(row, { text: row.plain(row.text) === text ? row.text : text, outline });
  }

  /** Resolves once the server has answered, or cannot. The answer has the new draft of any `next` row. */
  confirm(row, next) {
    this.#edit(row, { text: row.text, outline: row.outline, next: next?.index }, true);
    return this.outbox.flush();
  }

  /** The trees and links of a row's text, if it has any. */
  async outlineOf(row) {
    await this.outbox.flush();
    await refresh();
    await this.detail(row);
    return row.outline ?? (row.isAnnotated || row.isMachine ? row.details?.outline : null);
  }

  /** Resolves once the row has its `details`, or the server cannot give them. */
  detail(row) {
    if (!this.#details.has(row)) {
      const asking = api.get(`documents/${this.id}/rows/${row.index}`).then(
        (details) => this.#details.get(row) === asking && this.#tell(Object.assign(row, { details })),
        () => this.#details.delete(row),
      );
      this.#details.set(row, asking);
    }
    return this.#details.get(row);
  }

  /** Take in what has changed on the server, and have it draft until no row is stale. */
  sync() {
    this.#syncAgain = true;
    return (this.#syncing ??= this.#syncAll().finally(() => (this.#syncing = null)));
  }

  receive({ revision, rows }) {
    this.revision = Math.max(this.revision, revision);
    const newer = rows.filter((saved) => saved.revision > this.rows[saved.number].saved.revision);
    this.#tellInTurns(newer.map((saved) => Object.assign(this.rows[saved.number], { saved })));
  }

  answered(entries, changes, refusal) {
    const rows = entries.map(({ edit }) => this.rows[edit.row]);
    this.receive(changes);
    rows.forEach((row) => this.#tell(row));
    tellOtherTabs(this.id);
    explain(changes.notes);
    if (refusal) this.dispatchEvent(new CustomEvent("refusal", { detail: { row: rows[0], cause: refusal.message } }));
    else if (entries[0].confirm) refresh();
    if (changes.stale) this.sync();
  }

  /** Somebody has typed in a document that was deleted elsewhere, so it is made again from what this tab has. */
  async restore() {
    if (!this.#original) throw new Error("This document was deleted. Copy what you have typed.");
    const kept = this.rows.map(({ source, context, saved }) => {
      return { source, context, text: saved.state === "draft" ? null : saved.text, confirmed: saved.state === "confirmed" };
    });
    await api.post("documents", { id: this.id, title: this.title, ...this.#original, kept, again: true });
    this.#setDeleted(false);
  }

  #edit(row, edit, confirm = false) {
    if (row.locked) return;
    this.outbox.add({ row: row.index, seen: row.saved.revision, ...edit }, confirm);
    this.#tell(row);
  }

  #follow() {
    this.outbox.flush();
    this.sync();
    this.#details.clear();
    this.detail(this.current);
  }

  async #syncAll() {
    while (this.#syncAgain && !this.#open.signal.aborted) {
      this.#syncAgain = false;
      try {
        const first = [this.current, ...this.inSight()].map((row) => row.index);
        const changes = await api.post(`documents/${this.id}/drafts`, { since: this.revision, first: [...new Set(first)] });
        this.receive(changes);
        this.#setDeleted(false);
        this.#original ??= await api.get(`documents/${this.id}/original`);
        this.#syncAgain ||= changes.stale > 0;
      } catch (error) {
        if (error.status === 404) this.#setDeleted(true);
        else if (!(error instanceof api.Away)) complain(error);
        return;
      }
    }
  }

  #setDeleted(isDeleted) {
    this.isDeleted = isDeleted;
    this.dispatchEvent(new Event("presence"));
  }

  /** Showing a thousand rows at once would hold up a download, or the keys. */
  #tellInTurns(rows) {
    for (const row of rows.splice(0, TURN)) this.#tell(row);
    if (rows.length) setTimeout(() => this.#tellInTurns(rows));
  }

  #tell(row) {
    this.dispatchEvent(new CustomEvent("row", { detail: row }));
  }
}
