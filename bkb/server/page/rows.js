// A row as the page has it: what the server has saved, under any edit that is still on its way there.

const LOW_CONFIDENCE = 0.5;

export class Row {
  details = null; // The engine's draft in full, once it has been asked for.
  #outbox;

  constructor(saved, outbox) {
    const { number, source, plain_source, context, notes, words, accelerator, multiline, locked } = saved;
    Object.assign(this, { index: number, source, plainSource: plain_source, context, notes, words, accelerator, multiline, locked });
    this.saved = saved;
    this.#outbox = outbox;
  }

  get unsent() {
    return this.#outbox.get(this.index);
  }

  get text() {
    return (this.unsent?.edit ?? this.saved).text ?? "";
  }

  /** The trees and links that a person gave it. */
  get outline() {
    return (this.unsent?.edit ?? this.saved).outline ?? null;
  }

  /** "draft", "edited" or "confirmed". */
  get state() {
    if (!this.unsent) return this.saved.state;
    return this.unsent.confirm ? "confirmed" : this.unsent.edit.text === null ? "draft" : "edited";
  }

  get isBlank() {
    return (this.unsent?.edit ?? this.saved).text === null;
  }

  /** Whether the text is the engine's, and so follows the bank. */
  get isMachine() {
    return this.saved.machine && !this.unsent;
  }

  get isLow() {
    return this.isMachine && (this.saved.confidence ?? 1) < LOW_CONFIDENCE;
  }

  get doubts() {
    return this.isMachine ? this.saved.doubts : [];
  }

  /** The first draft, if a change to the bank has changed it. */
  get previous() {
    return this.isMachine ? this.saved.previous : null;
  }

  /** What the checks of `bkb qa` say. */
  get findings() {
    return [...this.saved.findings, this.saved.inconsistency].filter(Boolean);
  }

  get problem() {
    return this.unsent ? null : this.saved.problem;
  }

  /** Whether the details' words and links are those of the text that is shown. */
  get isAnnotated() {
    return this.details !== null && this.plain(this.details.text) === this.plain(this.text);
  }

  /** A translation without its accelerator. */
  plain(text) {
    return this.accelerator ? text.replace(this.accelerator, "") : text;
  }
}
