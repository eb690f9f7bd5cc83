// One row on the page.

import { bank } from "./bank.js";
import { h, passage, show } from "./dom.js";
import { Spelling, overlap } from "./spelling.js";
import { SIDES, newSpans } from "./words.js";

const MAX_CHARACTERS = 10000; // The server's limit.

/** It is an empty box until it is mounted, so that a long document is shown at once. */
export class RowView {
  #sides = null; // A Spelling of each.

  /** `found(row, text)` gives the spans that a search has found. */
  constructor(row, found) {
    Object.assign(this, { row, found });
    this.element = h("div", { class: "row", role: "listitem", "data-index": row.index });
  }

  mount() {
    if (this.#sides) return this;
    const { row } = this;
    const number = row.index + 1;
    const source = Object.assign(passage(bank.source_lang), { id: `source-${number}` });
    const typed = h("span");
    this.ahead = h("span", { class: "ahead" });
    this.status = h("div", { class: "status", id: `status-${number}` });
    this.remarks = h("div", { class: "remarks", id: `remarks-${number}` });
    this.input = h("textarea", {
      class: "text",
      rows: 1,
      maxlength: MAX_CHARACTERS,
      dir: "auto",
      lang: bank.target_lang,
      spellcheck: "false",
      autocapitalize: "off",
      tabindex: -1,
      readonly: row.locked && "",
      "aria-label": `Translation ${number}`,
      "aria-describedby": `source-${number} status-${number} remarks-${number}`,
    });
    const mirror = h("div", { class: "mirror text", dir: "auto", lang: bank.target_lang, "aria-hidden": "true" }, typed, h("wbr"), this.ahead);
    const notes = [row.context, ...row.notes].filter(Boolean).map((note) => h("div", { class: "note text" }, note));
    show(
      this.element,
      h("div", { class: "number" }, `${number}`),
      h("div", { class: "source" }, source, notes),
      h("div", { class: "translation" }, h("div", { class: "target" }, mirror, this.input), this.remarks),
      this.status,
    );
    this.#sides = { source: new Spelling(source, row.accelerator), target: new Spelling(typed, row.accelerator) };
    this.update();
    return this;
  }

  update() {
    if (!this.#sides) return;
    const { row, input } = this;
    const { source, target } = this.#sides;
    this.#updateInput();
    source.spell(row.source, row.saved.syntax);
    target.spell(input.value, row.saved.syntax);
    source.mark("doubtful", source.find(row.doubts.map((doubt) => doubt.source)));
    target.mark("doubtful", target.find(row.doubts.flatMap((doubt) => doubt.target)));
    target.mark("changed", row.previous === null ? [] : newSpans(row.previous, input.value));
    for (const side of [source, target]) side.mark("found", this.found(row, side.text));
    show(this.status, badgesOf(row), doubtsOf(row));
    if (!row.unsent) show(this.remarks, remarksOn(row));
    input.ariaInvalid = row.problem ? "true" : null;
  }

  /** Only the current row is a stop for the Tab key, or the way past the rows would be thousands long. */
  setCurrent(current) {
    this.element.classList.toggle("current", current);
    this.mount().input.tabIndex = current ? 0 : -1;
  }

  /** Light up a SNODE pair, and more faintly the rest of its piece; or with no arguments, nothing. */
  light(pair, piece) {
    for (const side of SIDES) {
      const spans = pair ? this.#wordSpans(side) : [];
      const among = (positions) => spans.filter((_, at) => positions[side].includes(at));
      this.#sides[side].mark("lit", among(pair));
      this.#sides[side].mark("in-piece", among(piece));
    }
  }

  /** As {side, position} in the row's details, or null. The target's words lie under the text box. */
  wordAtPoint(x, y) {
    const element = document.elementsFromPoint(x, y).find((element) => element.matches(".word"));
    const side = SIDES.find((side) => this.#sides?.[side].spanOfElement(element));
    return side ? this.#wordAt(side, this.#sides[side].spanOfElement(element)) : null;
  }

  wordAtCaret() {
    const caret = this.input.selectionStart;
    return this.#wordAt("target", [caret, caret + 1]) ?? this.#wordAt("target", [caret - 1, caret]);
  }

  #wordAt(side, span) {
    const position = this.#wordSpans(side).findIndex((word) => overlap(word, span));
    return position < 0 ? null : { side, position };
  }

  #wordSpans(side) {
    const { details, isAnnotated } = this.row;
    return details && (side === "source" || isAnnotated) ? this.#sides[side].spansOf(details.outline[side]) : [];
  }

  /** The server saves a text without the spaces around it, but whoever is typing needs the last one. */
  #updateInput() {
    const { input } = this;
    const text = this.row.text.replace(/\r\n?/g, "\n");
    if (input.value === text || (document.activeElement === input && input.value.trim() === text)) return;
    // Whoever has just selected all of a draft, to type over it, must have all of the next one selected too.
    const isSelected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    const caret = input.selectionStart === input.value.length ? text.length : input.selectionStart;
    input.value = text;
    if (document.activeElement === input) input.setSelectionRange(isSelected ? 0 : caret, isSelected ? text.length : caret);
  }
}

/** What the wavy lines say, for a screen reader. */
function doubtsOf({ doubts }) {
  return doubts.length > 0 && h("span", { class: "spoken" }, ` Doubtful: ${doubts.map(({ source, cause }) => `${source} (${cause})`).join(", ")}`);
}

function remarksOn({ problem, findings }) {
  return [problem && h("p", { class: "problem" }, problem), ...findings.map((finding) => h("p", { class: "finding" }, finding))];
}

function badgesOf(row) {
  const badge = (tone, text, title) => h("span", { class: `badge ${tone}`, title }, text);
  if (row.locked) return badge("", "Locked", "The file does not let it be changed");
  if (row.unsent?.confirm) return badge("warn", "Waiting", "It is confirmed as soon as the server answers");
  if (row.state === "confirmed") return badge("good", "✓ Confirmed", row.saved.learned ? "The bank has learned it" : null);
  if (row.state === "edited") return badge("own", "Edited");
  if (row.isBlank) return null;
  if (!row.isMachine) return badge("warn", "To review", "The file has this translation, and marks it for review");
  if (row.saved.confidence === null) return badge("", "Draft");
  const confidence = `${Math.floor(100 * row.saved.confidence)}%`;
  if (row.previous !== null) return [badge("new", "Updated", `Confidence ${confidence}`), row.isLow && badge("warn", "Low")];
  if (row.saved.confidence === 1) return badge("", "Exact", "The bank has this very text");
  return row.isLow ? badge("warn", `Low ${confidence}`, "Confidence") : badge("", confidence, "Confidence");
}
