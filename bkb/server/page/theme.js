// Light or dark: the system's choice, until the user makes another.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function startTheme() {
  systemIsDark.onchange = apply;
  apply();
}

function apply() {
  const system = systemIsDark.matches ? "dark" : "light";
  const theme = recall("theme") ?? system;
  const other = theme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = other === "dark" ? "Dark" : "Light";
  byId("theme").ariaLabel = `Use the ${other} theme`;
  byId("theme").onclick = () => {
    keep("theme", other === system ? null : other);
    apply();
  };
}
