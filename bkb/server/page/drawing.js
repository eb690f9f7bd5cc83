// An S-SSTC as in the paper's figures: the source tree over its string, the target tree under its own, and the SNODE
// pairs between the two strings. Each word has a column, which it shares with the node that starts there.

import { svg } from "./dom.js";
import { SIDES, otherSide, pairAt, phraseOf } from "./words.js";

const [MARGIN, GAP, LEVEL, LINKS, NODE, WORD] = [8, 14, 58, 116, 38, 30];
const MAX_SPREAD = 1.6;
const HUES = 6;
const ruler = document.createElement("canvas").getContext("2d");

export const hueOf = (link) => (link < 0 ? null : link % HUES);

/** Words and nodes have `data-side` and `data-word`, and links `data-link`. */
export function draw(outline, trees) {
  const [source, target] = SIDES.map((side) => new Tree(outline, side, trees[side]));
  const width = 2 * MARGIN + Math.max(source.width, target.width);
  source.place(width, MARGIN + source.height);
  target.place(width, source.y + LINKS);
  const height = target.y + target.height + MARGIN;
  const frame = { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "S-SSTC" };
  const picture = svg("svg", frame, links(source, target), source.draw(), target.draw());
  picture.style.setProperty("--width", `${width}px`);
  picture.style.setProperty("--ratio", width / height);
  return picture;
}

class Tree {
  constructor(outline, side, nodes) {
    Object.assign(this, { outline, side, away: side === "source" ? -1 : 1, ...outline[side] });
    this.nodes = nodes.filter((node) => node.words.length).map((node) => ({ ...node }));
    this.columns = this.words.map((word) => wordWidth(word) + GAP);
    for (const node of this.nodes) {
      node.depth = node.parent === null ? 0 : this.nodes[node.parent].depth + 1;
      node.width = 18 + Math.max(measure(node.label, "550 13px", "--sans"), measure(`${node.snode}/${node.stree}`, "11px", "--mono"));
      this.columns[node.words[0]] = Math.max(this.columns[node.words[0]], node.width + GAP);
    }
    this.levels = Math.max(0, ...this.nodes.map((node) => node.depth + 1));
    this.width = this.columns.reduce((sum, column) => sum + column, 0);
    this.height = this.levels * LEVEL + NODE / 2 + 12;
  }

  /** The narrower tree is spread out, or in a long sentence the links would lie almost flat. */
  place(pageWidth, y) {
    const spread = Math.min((pageWidth - 2 * MARGIN) / this.width, MAX_SPREAD);
    let right = (pageWidth - spread * this.width) / 2;
    this.xs = this.columns.map((column) => (right += spread * column) - (spread * column) / 2);
    this.y = y;
    for (const node of this.nodes) {
      Object.assign(node, { x: this.xs[node.words[0]], y: y + this.away * ((this.levels - node.depth) * LEVEL + 12) });
    }
  }

  draw() {
    return svg(
      "g",
      { role: "group", "aria-label": this.side === "source" ? "Source words" : "Target words" },
      this.nodes.flatMap((node) => this.#lines(node)),
      this.nodes.map((node) => this.#node(node)),
      this.words.map((word, at) => this.#token(word, at)),
    );
  }

  /** Of a node's several words, the one that heads the others has a solid stem. */
  #lines(node) {
    const [edge, parent] = [(this.away * NODE) / 2, this.nodes[node.parent]];
    const styleOf = (at) => (node.words.length > 1 && !node.words.includes(this.heads[at]) ? "stem head" : "stem");
    const stems = node.words.map((at) => line(styleOf(at), node.x, node.y - edge, this.xs[at], this.y + this.away * 34));
    return parent ? [...stems, line("arc", parent.x, parent.y - edge, node.x, node.y + edge)] : stems;
  }

  #node({ label, snode, stree, words, x, y, width }) {
    return svg(
      "g",
      { class: "node", "data-side": this.side, "data-word": words[0], "aria-hidden": "true" },
      box(x, y, width, NODE),
      svg("text", { x, y: y - 2 }, label),
      svg("text", { x, y: y + 12, class: "intervals" }, `${snode}/${stree}`),
    );
  }

  #token(word, at) {
    const [x, y] = [this.xs[at], this.y];
    const data = { "data-side": this.side, "data-word": at, "data-hue": hueOf(this.links[at]) };
    return svg(
      "g",
      { class: "token", role: "button", tabindex: -1, "aria-label": this.#spoken(word, at), ...data },
      box(x, y, wordWidth(word), WORD),
      svg("text", { x, y: y + 5 }, word),
      svg("text", { x, y: y + 4 + this.away * 25, class: "intervals" }, `${at}_${at + 1}`),
    );
  }

  /** ``file, under Open, linked to fail`` */
  #spoken(word, at) {
    const other = otherSide(this.side);
    const linked = phraseOf(this.outline[other], pairAt(this.outline, this.side, at)[other]);
    const place = this.heads[at] < 0 ? "the root" : `under ${this.words[this.heads[at]]}`;
    return `${word}, ${place}, ${linked ? `linked to ${linked}` : "not linked"}`;
  }
}

function links(source, target) {
  const [top, bottom, middle] = [source.y + WORD / 2, target.y - WORD / 2, (source.y + target.y) / 2];
  return source.links.flatMap((link, from) =>
    target.links.flatMap((other, to) => {
      if (link < 0 || other !== link) return [];
      const [x1, x2] = [source.xs[from], target.xs[to]];
      const d = `M${x1} ${top}C${x1} ${middle} ${x2} ${middle} ${x2} ${bottom}`;
      return [svg("path", { class: "link", d, "data-link": link, "data-hue": hueOf(link) })];
    }),
  );
}

const line = (style, x1, y1, x2, y2) => svg("line", { class: style, x1, y1, x2, y2 });

const box = (x, y, width, height) => svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 7 });

const wordWidth = (word) => Math.max(36, measure(word, "15px", "--sans") + 20);

function measure(text, size, family) {
  ruler.font = `${size} ${getComputedStyle(document.body).getPropertyValue(family)}`;
  return ruler.measureText(text).width;
}
