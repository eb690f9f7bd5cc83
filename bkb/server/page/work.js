// The open document: its rows, their drafts, and the corrections on their way to the bank.

import * as api from "./api.js";
import { bank, isUndone, refresh } from "./bank.js";
import { postOrAsk } from "./insisting.js";
import { complain, explain } from "./notices.js";
import { keep, recall } from "./storage.js";

const BATCH = 10;
const ALTERNATIVES = 4;

/**
 * A row shows its `edit` if it has one, else its `draft`. Only the user changes an edit's text.
 *
 *     edit = {text, state: "typed" | "waiting" | "learned", bank, since, change, problem}
 */
class Row {
  draft = null;
  draftedAt = -1; // The generation of the bank that the draft is from.
  previous = null; // The first draft, once a later one differs.

  constructor(documentId, index, { source, context }) {
    Object.assign(this, { index, source, context, key: `${documentId}/${index}` });
    this.edit = recall(this.key);
  }

  get text() {
    return this.edit?.text ?? this.draft?.text ?? "";
  }

  /** What another bank learned, or was to learn, is only typed text to this one. */
  get state() {
    if (this.edit) return this.edit.bank === bank.id ? this.edit.state : "typed";
    return !this.draft ? "blank" : this.previous === null ? "drafted" : "updated";
  }

  /** Whether the draft's words and links are those of the text that is shown. */
  get isAnnotated() {
    return this.draft?.text === this.text;
  }
}

/** Fires "row", with the row as `detail`, whenever one has changed. */
export class Work extends EventTarget {
  #generation = 0;
  #drafting = null;
  #sending = null;
  #open = new AbortController();

  constructor(saved) {
    super();
    this.saved = saved;
    this.rows = saved.rows.map((row, index) => new Row(saved.id, index, row));
    this.current = this.rows[recall(`${saved.id}/current`) ?? 0];
    const whileOpen = { signal: this.#open.signal };
    bank.addEventListener("change", () => this.#follow(), whileOpen);
    bank.addEventListener("back", () => this.#follow(), whileOpen);
    addEventListener("storage", ({ key }) => this.#takeFromOtherTab(key), whileOpen);
    queueMicrotask(() => this.#follow());
  }

  close() {
    this.#open.abort();
  }

  visit(row) {
    this.current = row;
    keep(`${this.saved.id}/current`, row.index);
  }

  type(row, text) {
    this.#edit(row, { text, state: "typed" });
  }

  learn(row) {
    this.#edit(row, { text: row.text, state: "waiting", bank: bank.id, since: Date.now() });
    this.#send();
  }

  /** Note that the bank has learned this text for a row. */
  markLearned(row, text, { change }) {
    const { number, token } = change;
    this.#edit(row, { text, state: "learned", bank: bank.id, change: { number, token } });
  }

  /** Resolves once every row's draft is up to date, or the server is away. */
  drafted() {
    return (this.#drafting ??= this.#draftAll().finally(() => (this.#drafting = null)));
  }

  /** Resolves once one row's is, without waiting for the others. */
  async draftedRow(row) {
    await this.#sending;
    if (row.draftedAt < this.#generation) await this.#draft([row]);
  }

  #follow() {
    for (const row of this.rows) {
      if (row.state === "learned" && isUndone(row.edit.change)) this.type(row, row.text);
    }
    this.#generation++;
    this.drafted();
    this.#send();
  }

  async #draftAll() {
    for (let rows; !this.#open.signal.aborted && !bank.away && (rows = this.#nextStale()).length; ) await this.#draft(rows);
  }

  async #draft(rows) {
    const generation = this.#generation;
    const sources = rows.map(({ source, context }) => ({ source, context }));
    try {
      const drafts = await api.post("drafts", { rows: sources, alternatives: ALTERNATIVES });
      rows.forEach((row, place) => generation >= row.draftedAt && this.#redraft(row, drafts[place], generation));
    } catch (error) {
      if (error instanceof api.Away) return;
      complain(error);
      for (const row of rows) row.draftedAt = generation;
    }
  }

  /** The rows in sight come first. */
  #nextStale() {
    const start = Math.max(this.current.index - BATCH / 2, 0);
    const inTurn = [...this.rows.slice(start), ...this.rows.slice(0, start).reverse()];
    return inTurn.filter((row) => row.draftedAt < this.#generation).slice(0, BATCH);
  }

  #redraft(row, draft, generation) {
    const first = row.previous ?? row.draft?.text ?? draft.text;
    Object.assign(row, { draft, draftedAt: generation, previous: first === draft.text ? null : first });
    this.#tell(row);
  }

  #send() {
    if (this.#longestWaiting()) this.#sending ??= this.#sendAll().finally(() => (this.#sending = null));
  }

  async #sendAll() {
    for (let row; !bank.away && (row = this.#longestWaiting()); ) await this.#sendOne(row);
  }

  #longestWaiting() {
    return this.rows.filter((row) => row.state === "waiting").sort((a, b) => a.edit.since - b.edit.since)[0];
  }

  async #sendOne(row) {
    const { edit, source, context } = row;
    try {
      const learned = await postOrAsk("corrections", { source, context, target: edit.text });
      await refresh(); // First, or a history from before the change would make it seem undone.
      if (row.edit === edit) this.markLearned(row, edit.text, learned);
      explain(learned.notes);
    } catch (error) {
      if (error instanceof api.Away) return;
      complain(error);
      if (row.edit === edit) this.#edit(row, { text: edit.text, state: "typed", problem: error.message });
    }
  }

  #edit(row, edit) {
    row.edit = edit;
    keep(row.key, edit);
    this.#tell(row);
  }

  #takeFromOtherTab(key) {
    const row = this.rows.find((row) => row.key === key);
    if (!row) return;
    row.edit = recall(key) ?? row.edit;
    this.#tell(row);
  }

  #tell(row) {
    this.dispatchEvent(new CustomEvent("row", { detail: row }));
  }
}
