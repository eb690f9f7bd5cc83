// One row on the page.

import { bank } from "./bank.js";
import { h, passage, show } from "./dom.js";
import { SIDES, newWords, spansOf, spelt } from "./words.js";

const LOW_CONFIDENCE = 0.5;

export class RowView {
  #words = { source: [], target: [] };
  #spelling;

  constructor(row) {
    const number = row.index + 1;
    this.row = row;
    this.source = passage(bank.source_lang, row.source);
    this.source.id = `source-${number}`;
    this.mirror = h("div", { class: "mirror text", dir: "auto", lang: bank.target_lang, "aria-hidden": "true" });
    this.status = h("div", { class: "status", role: "cell", id: `status-${number}` });
    this.input = h("textarea", {
      class: "text",
      rows: 1,
      dir: "auto",
      lang: bank.target_lang,
      spellcheck: "false",
      tabindex: -1,
      "aria-label": `Translation ${number}`,
      "aria-describedby": `source-${number} status-${number}`,
    });
    const context = row.context ? h("div", { class: "context text" }, row.context) : null;
    this.element = h(
      "div",
      { class: "row", role: "row", "data-index": row.index },
      h("div", { class: "number", role: "rowheader" }, `${number}`),
      h("div", { class: "source", role: "cell" }, this.source, context),
      h("div", { class: "target", role: "cell" }, this.mirror, this.input),
      this.status,
    );
    this.update();
  }

  update() {
    const { row, input } = this;
    if (input.value !== row.text.replace(/\r\n?/g, "\n")) {
      // Whoever has just selected all of a draft, to type over it, must have all of the next one selected too.
      const [start, end] = [input.selectionStart, input.selectionEnd].map((at) => (at === input.value.length ? row.text.length : at));
      input.value = row.text;
      input.setSelectionRange(start, start === 0 && end === row.text.length ? end : start);
    }
    this.#updateSource();
    this.#updateTarget();
    show(this.status, badgeOf(row), unknownWordsOf(row));
  }

  /** Only the current row is a stop for the Tab key, or the way past the rows would be thousands long. */
  setCurrent(current) {
    this.element.classList.toggle("current", current);
    this.input.tabIndex = current ? 0 : -1;
  }

  /** Light up a SNODE pair, and more faintly the rest of its piece; or with no arguments, nothing. */
  light(pair, piece) {
    for (const side of SIDES) {
      this.#words[side].forEach((word, at) => {
        word.classList.toggle("lit", Boolean(pair?.[side].includes(at)));
        word.classList.toggle("in-piece", Boolean(piece?.[side].includes(at)));
      });
    }
  }

  /** As {side, position}, or null. The target's words lie under the text box. */
  wordAtPoint(x, y) {
    const word = document.elementsFromPoint(x, y).find((element) => element.matches(".word"));
    const side = SIDES.find((side) => this.#words[side].includes(word));
    return side ? { side, position: this.#words[side].indexOf(word) } : null;
  }

  wordAtCaret() {
    if (!this.row.isAnnotated) return null;
    const caret = this.input.selectionStart;
    const position = spansOf(this.row.draft.outline.target).findLastIndex(([start, end]) => start <= caret && caret <= end);
    return position < 0 ? null : { side: "target", position };
  }

  /** It is left alone unless its words change, so that a selection in it survives. */
  #updateSource() {
    const { draft } = this.row;
    const spelling = JSON.stringify(draft && [draft.outline.source.words, draft.unknown]);
    if (draft && spelling !== this.#spelling) this.#spell("source", this.source, []);
    this.#spelling = spelling;
  }

  #updateTarget() {
    const { row } = this;
    if (row.isAnnotated) {
      this.#spell("target", this.mirror, row.state === "updated" ? newWords(row.previous, row.draft.outline.target) : []);
    } else {
      this.#words.target = [];
      show(this.mirror, row.text);
    }
  }

  #spell(side, element, changed) {
    const { outline, unknown, syntax } = this.row.draft;
    const words = outline[side].words.map((word) => h("span", { class: "word" }, word));
    const copied = new Set(unknown.map((word) => word.toLowerCase())); // One that comes to stand first gains a capital.
    words.forEach((word, at) => {
      word.classList.toggle("unknown", copied.has(word.textContent.toLowerCase()));
      word.classList.toggle("syntax", syntax.includes(word.textContent));
      word.classList.toggle("changed", changed.includes(at));
    });
    this.#words[side] = words;
    show(element, spelt(outline[side], (_, at) => words[at]));
  }
}

/** What the wavy lines say, for a screen reader. */
function unknownWordsOf({ draft, edit }) {
  return !edit && draft?.unknown.length > 0 && h("span", { class: "spoken" }, ` Unknown words: ${draft.unknown.join(", ")}`);
}

function badgeOf({ state, draft, edit }) {
  const badge = (tone, text, title) => h("span", { class: `badge ${tone}`, title }, text);
  if (state === "blank") return null;
  if (state === "waiting") return badge("warn", "Waiting", "It will be learned as soon as the server answers");
  if (edit?.problem) return badge("bad", "Refused", edit.problem);
  if (state === "learned") return badge("good", "✓ Learned");
  if (state === "typed") return badge("own", "Edited", "Kept in this browser, but not learned yet");
  const confidence = `${Math.floor(100 * draft.confidence)}%`;
  const isLow = draft.confidence < LOW_CONFIDENCE;
  if (state === "updated") return [badge("new", "Updated", `Confidence ${confidence}`), isLow && badge("warn", "Low")];
  if (draft.confidence === 1) return badge("", "Exact", "The bank has this very text");
  return isLow ? badge("warn", `Low ${confidence}`, "Confidence") : badge("", confidence, "Confidence");
}
