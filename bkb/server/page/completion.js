// Predictive typing: the rest of the translation, shown ahead of the caret while that is at the end of typed text.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { byId, show } from "./dom.js";
import { describeCompletion } from "./inspector.js";

let view = null; // The row that is being completed.
let answer = null; // The last one, with the `row` and the `prefix` that it is for.
let asking = null;

const isAtEnd = ({ input }) => input.selectionStart === input.value.length;
const prefix = () => view.row.plain(view.input.value);

/** An answer holds for as long as what is typed agrees with it. */
const rest = () => (answer?.row === view.row && answer.text.startsWith(prefix()) ? answer.text.slice(prefix().length) : "");

/** Call this when a row's text or caret has moved. */
export function complete(typedIn) {
  if (typedIn !== view) dismiss();
  if (!isAtEnd(typedIn) || typedIn.row.state !== "edited") return dismiss();
  view = typedIn;
  display();
  asking ??= askUntilCurrent().finally(() => (asking = null));
}

/** Returns whether anything was shown. */
export function dismiss() {
  const wasShown = Boolean(view?.ahead.textContent);
  if (view) show(view.ahead);
  view = null;
  byId("take-word").disabled = true;
  return wasShown;
}

/** Whether there is a word to take, or may be in a moment. */
export const isCompleting = () => view !== null && (rest() !== "" || asking !== null);

export const takeWord = () => take((text) => /^\s*\S+ ?/.exec(text)?.[0] ?? text);

export const takeRest = () => take((text) => text);

/** As if it were typed, so that Ctrl+Z takes it back. */
async function take(partOf) {
  const typedIn = view;
  if (view && !rest()) await asking;
  if (view && view === typedIn && rest()) document.execCommand("insertText", false, partOf(rest()));
}

async function askUntilCurrent() {
  while (view && !bank.away && !(answer?.row === view.row && answer.prefix === prefix())) {
    const [{ row }, typed] = [view, prefix()];
    try {
      answer = { ...(await api.post("completions", { source: row.plainSource, context: row.context, prefix: typed })), row, prefix: typed };
    } catch {
      return; // Typing goes on without it.
    }
    if (view?.row !== row) continue;
    display();
    if (rest()) describeCompletion(answer);
  }
}

function display() {
  show(view.ahead, rest());
  byId("take-word").disabled = !rest();
}

bank.addEventListener("change", () => (answer = null));
