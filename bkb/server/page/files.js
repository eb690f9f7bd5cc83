// A file on its way in, and its translation on its way out.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { counted, h } from "./dom.js";
import { ask, notify } from "./notices.js";
import { saveDocument } from "./storage.js";

const MAX_BYTES = 2e6; // The server's limit, checked here too so that a huge file is not even read.
const MAX_WARNINGS = 20;

/** Have the server divide a file into rows, and keep both in the browser. */
export async function take(file, title) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name}: the file is over the limit of ${MAX_BYTES / 1e6} MB. Split it.`);
  const original = { name: file.name, content: await base64Of(file) };
  const { rows, warnings } = await api.post("documents/open", original);
  const saved = { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), title, original, rows, time: Date.now() };
  await saveDocument(saved);
  if (warnings.length) await warn("Some entries cannot be translated here", warnings);
  return saved;
}

export async function download(work) {
  const undrafted = () => work.rows.filter((row) => row.state === "blank").length;
  if (undrafted()) notify(`Drafting the last ${counted(undrafted(), "row")} first…`);
  await work.drafted();
  if (undrafted()) throw new Error(`Nothing was downloaded: there is no translation for ${counted(undrafted(), "row")}.`);
  const { original } = work.saved;
  const rows = work.rows.map(({ source, context, text, state }) => ({ source, context, target: text, approved: state === "learned" }));
  const { content, warnings } = await api.post("documents/fill", { ...original, rows });
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: translatedName(original.name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  if (warnings.length) await warn("The download leaves some entries untranslated", warnings);
}

/** ``menus.ms.po`` for ``menus.pot``, and for ``menus.ms.po`` too. */
function translatedName(name) {
  const [, stem, suffix = ""] = /^(.*?)(\.[^.]+)?$/s.exec(name.replace(/\.pot$/i, ".po"));
  return `.${stem}`.endsWith(`.${bank.target_lang}`) ? stem + suffix : `${stem}.${bank.target_lang}${suffix}`;
}

function warn(title, warnings) {
  const more = warnings.length > MAX_WARNINGS ? [`And ${warnings.length - MAX_WARNINGS} more.`] : [];
  return ask(title, h("ul", {}, [...warnings.slice(0, MAX_WARNINGS), ...more].map((line) => h("li", {}, line))), "Close");
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose a file, not a folder.`));
    reader.readAsDataURL(file);
  });
}
