// Buttons that change the bank. Their list is drawn again under the pointer, so a second press would hit another entry.

import { complain } from "./notices.js";

let busy = false;

/** A click handler for which a double click, or a press while another is at work, counts once. */
export const once = (action) => async (event) => {
  if (busy || event.detail > 1) return;
  busy = true;
  try {
    await action();
  } catch (error) {
    complain(error);
  } finally {
    busy = false;
  }
};

/** Focus an entry itself, or the nearest. Were it the entry's button, a key that is held down would press it. */
export function focusEntry(list, place, fallback) {
  const entry = list.children[Math.min(place, list.children.length - 1)];
  entry?.setAttribute("tabindex", -1);
  (entry ?? fallback).focus();
}
