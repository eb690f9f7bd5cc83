// Telling the user something, and asking them something.

import { byId, h, show } from "./dom.js";

let fading;

export function notify(message, tone) {
  show(byId("notices"), h("p", { class: tone }, message));
  clearTimeout(fading);
  fading = setTimeout(() => show(byId("notices")), tone ? 12000 : 3500);
}

export const complain = (error) => notify(error.message, "bad");

/** What the server says of a correction stays as long as a complaint does. */
export const explain = (notes) => notes.length && notify(notes.join(" "), "note");

/** Resolves to true for `yes`, to false for `no`, and to null if it is dismissed. Without `no` there is one button. */
export function ask(title, body, yes, no) {
  const dialog = byId("question");
  show(byId("question-title"), title);
  show(byId("question-body"), body);
  show(byId("question-buttons"), no && h("button", { value: "no" }, no), h("button", { class: "primary", value: "yes" }, yes));
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0;
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? dialog.returnValue === "yes" : null), { once: true });
  });
}

export const isAsking = () => byId("question").open;
