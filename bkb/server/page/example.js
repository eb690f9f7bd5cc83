// Editing one of the bank's examples.

import * as api from "./api.js";
import { bank } from "./bank.js";
import { h, show } from "./dom.js";
import { postOrAsk } from "./insisting.js";
import { complain, notify } from "./notices.js";

/** Resolves to its new `example` and `outline`. The changes are any of source, target, context and outline. */
export function replaceExample({ number, source, target, context }, changes) {
  return postOrAsk(`examples/${number}`, { source, target, context, ...changes }, api.put);
}

/** `close()` is called once the edit is saved or given up. Until then, what is typed stays. */
export function exampleForm(example, close) {
  const problem = h("p", { class: "problem", role: "alert", hidden: "" });
  const finish = () => close().catch(complain);
  const field = (name, label, lang) =>
    h("label", {}, label, h("textarea", { name, lang, dir: "auto", rows: 2, required: "" }, example[name]));
  let saving = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (saving) return;
    saving = true;
    const { source, target, context } = form.elements;
    try {
      const texts = { source: typedIn(source, example.source), target: typedIn(target, example.target) };
      await replaceExample(example, { ...texts, context: typedIn(context, example.context) });
      notify("Saved. History can undo that.");
      await finish();
    } catch (error) {
      show(problem, error.message);
      problem.hidden = false;
    } finally {
      saving = false;
    }
  }

  function onkeydown(event) {
    const saves = event.key === "Enter" && !event.shiftKey && event.target.matches("textarea");
    if (event.isComposing || !(saves || event.key === "Escape")) return;
    event.preventDefault();
    if (saves) form.requestSubmit();
    else finish();
  }

  const form = h(
    "form",
    { "aria-label": `Edit example ${example.number}`, onsubmit, onkeydown },
    field("source", bank.source_name, bank.source_lang),
    field("target", bank.target_name, bank.target_lang),
    h("label", {}, "Context", h("textarea", { name: "context", dir: "auto", rows: 1 }, example.context)),
    h("div", { class: "actions" }, h("button", { type: "button", onclick: finish }, "Cancel"), h("button", { class: "primary" }, "Save")),
    problem,
  );
  return form;
}

/** A text box shows neither the space around a text nor its kind of line break, so those stay as they were. */
function typedIn(box, old) {
  const text = old.includes("\r\n") ? box.value.trim().replaceAll("\n", "\r\n") : box.value.trim();
  return old.replace(old.trim(), () => text);
}
