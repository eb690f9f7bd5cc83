// Going through a long list of the server's, a page at a time.

import * as api from "./api.js";
import { counted, h, show } from "./dom.js";
import { complain } from "./notices.js";

const SIZE = 50;

export class Pager {
  offset = 0;
  total = 0;
  #turn = 0;
  #places;

  /** Its buttons go into each of the `places`. `reload()` is called once they have chosen another page. */
  constructor(route, places, reload) {
    this.route = route;
    this.#places = places;
    const button = (label, offsetOf, isBack) => {
      const onclick = async () => {
        if (element.ariaDisabled === "true") return;
        this.offset = offsetOf();
        await reload().catch(complain);
        if (element.parentElement !== places[0]) places[0].children[isBack ? 1 : 2].focus();
      };
      const element = h("button", { onclick, "data-back": isBack }, label);
      return element;
    };
    for (const place of places) {
      show(
        place,
        button("First", () => 0, true),
        button("Previous", () => Math.max(this.offset - SIZE, 0), true),
        button("Next", () => Math.min(this.offset + SIZE, this.#last), false),
        button("Last", () => this.#last, false),
      );
    }
    this.clear();
  }

  /** The entries of the page, which is the last if the list has shrunk; or null if a later request has overtaken it. */
  async load(query = {}) {
    const turn = ++this.#turn;
    const entries = await api.get(this.route, { ...query, offset: this.offset, limit: SIZE });
    if (turn !== this.#turn) return null;
    this.total = entries.total;
    if (this.offset > this.#last) {
      this.offset = this.#last;
      return this.load(query);
    }
    this.#update();
    return entries;
  }

  clear() {
    this.#turn++;
    this.offset = this.total = 0;
    this.#update();
  }

  /** ``51–100 of 1,234 examples`` */
  describe(noun) {
    const range = [this.offset + 1, Math.min(this.offset + SIZE, this.total)].map((count) => count.toLocaleString("en"));
    return (this.total > SIZE ? `${range.join("–")} of ` : "") + counted(this.total, noun);
  }

  get #last() {
    return Math.max(Math.ceil(this.total / SIZE) - 1, 0) * SIZE;
  }

  /** A button that leads nowhere is not disabled outright, or it would lose the focus. */
  #update() {
    for (const place of this.#places) {
      place.hidden = this.total <= SIZE;
      for (const button of place.children) {
        button.ariaDisabled = this.offset === (button.hasAttribute("data-back") ? 0 : this.#last);
      }
    }
  }
}
