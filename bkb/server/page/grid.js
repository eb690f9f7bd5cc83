// The rows on the page: made a few at a time, shown or hidden, and in sight or not.

import { byId, h, show } from "./dom.js";
import { RowView } from "./row.js";

const NEARBY = 15; // Rows on each side of the current one, which are made first.
const CHUNK = 50;
const MAX_IN_SIGHT = 60;

/** The browser passes over a chunk that is out of sight as a whole, where it would look at each row in every frame. */
function inChunks(elements) {
  return Array.from({ length: Math.ceil(elements.length / CHUNK) }, (_, chunk) => {
    return h("div", { class: "chunk", role: "none" }, elements.slice(chunk * CHUNK, (chunk + 1) * CHUNK));
  });
}

export class Grid {
  #inSight = new Set();
  #observer = new IntersectionObserver((entries) => this.#note(entries), { rootMargin: "200px" });
  #timer;

  /** `found` is as for a RowView. */
  constructor(work, found) {
    this.views = work.rows.map((row) => new RowView(row, found));
    show(byId("rows"), inChunks(this.views.map((view) => view.element)));
    const { index } = work.current;
    for (const view of this.views.slice(Math.max(index - NEARBY, 0), index + NEARBY)) this.#inSight.add(view.mount());
    for (const { element } of this.views) this.#observer.observe(element);
    this.#mountFrom(0);
  }

  close() {
    this.#observer.disconnect();
    clearTimeout(this.#timer);
    show(byId("rows"));
  }

  viewOf(row) {
    return this.views[row.index];
  }

  viewAround(element) {
    return this.views[element.closest(".row")?.dataset.index];
  }

  inSight() {
    return [...this.#inSight].slice(0, MAX_IN_SIGHT).map((view) => view.row);
  }

  /** The rows that are not hidden, going round from the one after a row, or before it if `step` is -1. */
  shownAfter({ index }, step = 1) {
    const inTurn = [...this.views.slice(index + 1), ...this.views.slice(0, index)];
    return (step < 0 ? inTurn.reverse() : inTurn).filter(({ element }) => !element.hidden).map((view) => view.row);
  }

  showOnly(isShown) {
    for (const view of this.views) {
      view.element.hidden = !isShown(view.row);
      if (!view.element.hidden) view.update();
    }
  }

  #note(entries) {
    for (const { target, isIntersecting } of entries) {
      const view = this.viewAround(target);
      if (isIntersecting) this.#inSight.add(view.mount());
      else this.#inSight.delete(view);
    }
  }

  #mountFrom(start) {
    if (start >= this.views.length) return;
    this.#timer = setTimeout(() => {
      for (const view of this.views.slice(start, start + CHUNK)) view.mount();
      this.#mountFrom(start + CHUNK);
    }, 50);
  }
}
