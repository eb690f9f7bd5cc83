// Going on from where this browser left off.

import * as api from "./api.js";
import { h } from "./dom.js";
import * as editor from "./editor.js";
import { ask } from "./notices.js";
import { Outbox, discard, unsent } from "./outbox.js";
import { recall } from "./storage.js";

/** Open the last document, and send what was typed in any other and has not reached the server. */
export async function resume() {
  const ids = (await api.get("documents")).map(({ id }) => id);
  const last = recall("open");
  if (ids.includes(last)) await editor.open(last);
  const entries = unsent();
  for (const id of ids.filter((id) => id !== last && entries.some(({ document }) => document === id))) {
    new Outbox(id, { revision: Number.MAX_SAFE_INTEGER, answered() {}, restore: () => Promise.reject(new Error("It was deleted.")) }).flush();
  }
  offer(entries.filter(({ document }) => !ids.includes(document)));
}

/** The texts of a document that is gone can only be copied. */
async function offer(entries) {
  if (!entries.length) return;
  const texts = h("ul", {}, entries.map(({ edit }) => h("li", { class: "text" }, `Row ${edit.row + 1}: ${edit.text ?? ""}`)));
  if (await ask("You typed this in a document that was deleted", texts, "Discard it", "Keep it for now")) entries.forEach(discard);
}
