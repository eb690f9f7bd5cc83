// Which view is in sight. The address's fragment names it, so Back and reload work.

import { byId } from "./dom.js";

/** By name, each a module with `enter(subject)` and perhaps `keys`. */
let views;
let current;

const { promise, resolve: start } = Promise.withResolvers();

/** Resolves once the page has a view. */
export const started = promise;

export const currentView = () => views?.[current];

export function startViews(modules, first) {
  views = modules;
  const named = () => (Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : first);
  addEventListener("popstate", () => enter(named()));
  enter(named());
  start();
}

export function go(name, subject) {
  if (name !== current) history.pushState(null, "", `#${name}`);
  enter(name, subject);
}

/** Go to a view in place of one that has nothing to show. */
export function divert(name) {
  history.replaceState(null, "", `#${name}`);
  enter(name);
}

function enter(name, subject) {
  current = name;
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.hash === `#${name}`;
    link.ariaCurrent = isCurrent ? "page" : null;
    byId(`${link.hash.slice(1)}-view`).hidden = !isCurrent;
    if (isCurrent) document.title = `${link.textContent} · Workbench`;
  }
  views[name].enter(subject);
}
