// One side of a row, spelt as words that can be marked and lit.

import { h, show } from "./dom.js";
import { spansOf } from "./words.js";

export const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The start and end of each placeholder, tag and the like. */
export function syntaxSpans(text, syntax) {
  const longestFirst = syntax.toSorted((a, b) => b.length - a.length);
  return syntax.length ? spansMatching(text, new RegExp(longestFirst.map(escaped).join("|"), "g")) : [];
}

export const spansMatching = (text, pattern) => [...text.matchAll(pattern)].map((found) => [found.index, found.index + found[0].length]);

export const overlap = ([start, end], [otherStart, otherEnd]) => start < otherEnd && otherStart < end;

export class Spelling {
  #atoms = []; // Each is {span, element}.
  #signature;

  /** A word may have the `accelerator`'s mark in it. */
  constructor(element, accelerator) {
    Object.assign(this, { element, accelerator });
  }

  /** It is left alone while its text is the same, so that a selection in it survives. */
  spell(text, syntax) {
    const signature = JSON.stringify([text, syntax.filter((each) => text.includes(each))]);
    if (signature === this.#signature) return;
    [this.text, this.#signature] = [text, signature];
    const copied = syntaxSpans(text, syntax);
    const masked = copied.reduce((rest, [start, end]) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end), text);
    const word = new RegExp(`\\p{Ideographic}|(?:${this.accelerator && `${this.accelerator}?`}[\\p{L}\\p{M}\\p{N}])+|\\S`, "gu");
    this.#atoms = [...copied, ...spansMatching(masked, word)]
      .sort(([a], [b]) => a - b)
      .map((span) => ({ span, element: h("span", { class: copied.includes(span) ? "word syntax" : "word" }, text.slice(...span)) }));
    const parts = this.#atoms.flatMap(({ span, element }, at) => [text.slice(this.#atoms[at - 1]?.span[1] ?? 0, span[0]), element]);
    show(this.element, parts, text.slice(this.#atoms.at(-1)?.span[1] ?? 0));
  }

  /** Give a class to just the words that these spans reach. */
  mark(name, spans) {
    for (const { span, element } of this.#atoms) element.classList.toggle(name, spans.some((other) => overlap(span, other)));
  }

  /** Where these words or phrases stand, whole and in any case. */
  find(phrases) {
    if (!phrases.length) return [];
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${phrases.map(escaped).join("|")})(?![\\p{L}\\p{N}])`, "giu");
    return this.#withMark(spansMatching(this.#plainText, pattern));
  }

  /** Where the words of an outline's side stand. */
  spansOf({ words }) {
    return this.#withMark(spansOf({ text: this.#plainText, words }));
  }

  spanOfElement(element) {
    return this.#atoms.find((atom) => atom.element === element)?.span;
  }

  get #plainText() {
    return this.accelerator ? this.text.replace(this.accelerator, "") : this.text;
  }

  #withMark(spans) {
    const mark = this.accelerator ? this.text.indexOf(this.accelerator) : -1;
    return mark < 0 ? spans : spans.map(([start, end]) => [start + (start > mark), end + (end > mark)]);
  }
}
