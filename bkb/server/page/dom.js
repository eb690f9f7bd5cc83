// Making elements. A string child is always text, never markup.

export const byId = (id) => document.getElementById(id);

/** h("button", {class: "quiet", onclick: undo}, "Undo"). Whatever is null, undefined or false is left out. */
export const h = (tag, ...rest) => filled(document.createElement(tag), ...rest);

export const svg = (tag, ...rest) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

export function show(element, ...children) {
  element.replaceChildren(...children.flat().filter(isGiven));
}

/** A user's text, in its own language and direction. */
export const passage = (lang, ...children) => h("div", { class: "text", dir: "auto", lang }, ...children);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const dated = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const isGiven = (value) => value !== null && value !== undefined && value !== false;

function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value);
  }
  show(element, ...children);
  return element;
}
