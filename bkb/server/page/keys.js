// Shortcuts, named as in "Control+Enter" and "Alt+A". On a Mac those are Command and Control+Option, since Option
// alone types characters there.

import { byId } from "./dom.js";
import { ask, isAsking } from "./notices.js";
import { currentView } from "./views.js";

const IS_MAC = navigator.platform.startsWith("Mac");
const [CONTROL, ALT] = IS_MAC ? ["⌘", "⌃⌥"] : ["Ctrl+", "Alt+"];

/** `everywhere` has the actions that hold where the current view has none for a key. */
export function startKeys(everywhere) {
  spellKeys(document);
  for (const control of document.querySelectorAll("[data-key]")) {
    everywhere[`Alt+${control.dataset.key}`] = () => control.click();
    control.title = ALT + control.dataset.key;
    control.ariaKeyShortcuts = `${IS_MAC ? "Control+" : ""}Alt+${control.dataset.key}`;
  }
  byId("show-keys").onclick = () => ask("Keys", spellKeys(byId("keys").content.cloneNode(true)), "Close");
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || isAsking()) return;
    const action = currentView()?.keys?.[nameOf(event)] ?? everywhere[nameOf(event)];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}

function nameOf(event) {
  // A letter goes by its place on the keyboard where the layout gives no Latin one.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : /^Key(.)$/.exec(event.code)?.[1];
  const held = [event.ctrlKey && "Control", event.metaKey && "Meta", event.altKey && "Alt", event.shiftKey && "Shift"];
  const name = [...held.filter(Boolean), letter ?? event.key].join("+");
  if (!IS_MAC) return event.getModifierState?.("AltGraph") ? "" : name;
  return name.replace(/^Alt\+/, "Option+").replace(/^Control\+Alt\+/, "Alt+").replace(/^Meta\+/, "Control+");
}

function spellKeys(root) {
  for (const key of root.querySelectorAll("kbd[data-control]")) key.textContent = CONTROL + key.dataset.control;
  for (const key of root.querySelectorAll("kbd[data-alt]")) key.textContent = ALT + key.dataset.alt;
  return root;
}
