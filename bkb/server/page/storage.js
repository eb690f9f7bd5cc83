// What the browser keeps: its user's choices, and typed text until the server has it.

import { notify } from "./notices.js";

export const recall = (key) => JSON.parse(localStorage.getItem(key));

export const forget = (key) => localStorage.removeItem(key);

export const keysUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** It is written before this returns. */
export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    notify("The browser's storage is full, so what the server has not saved would not survive a reload.", "bad");
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
