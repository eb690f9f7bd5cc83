// What is said of a whole document: its quote, and the entries that cannot be translated here.

import * as api from "./api.js";
import { byId, h, show } from "./dom.js";

let turn = 0;

export function hideOverview() {
  turn++;
  setShown(false);
}

export async function showOverview(work) {
  const own = ++turn;
  setShown(true);
  show(byId("warnings"), work.warnings.length > 0 && [h("h2", {}, "Not in the rows"), h("ul", {}, work.warnings.map((line) => h("li", {}, line)))]);
  show(byId("quote"), h("p", { class: "muted" }, "Counting the words…"));
  const quote = await api.get(`documents/${work.id}/quote`).then(described, (error) => h("p", { class: "problem" }, error.message));
  if (own === turn) show(byId("quote"), quote);
}

function described({ words, bands, expected_right }) {
  if (!words) return h("p", { class: "muted" }, "There are no words left to do.");
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    "dl",
    {},
    figure("Words to do", words.toLocaleString("en")),
    Object.entries(bands).map(([name, band]) => figure(titleOf(name), band.words.toLocaleString("en"))),
    figure("Expected right", `${Math.round(100 * expected_right)}%`),
  );
}

/** "85–94%" for "85-94", and "Exact" for "exact". */
const titleOf = (band) => (/^\d/.test(band) ? `${band.replace("-", "–")}%` : band[0].toUpperCase() + band.slice(1));

function setShown(isShown) {
  byId("overview").hidden = !isShown;
  byId("show-quote").ariaExpanded = isShown;
}
