import { el } from "./dom.js";
import { Signal } from "./signal.js";
import { recall, remember } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const preferred = () => recall("theme", system.matches ? "dark" : "light");

export const theme = new Signal(preferred());
theme.follow((name) => (document.documentElement.style.colorScheme = name));
system.addEventListener("change", () => (theme.value = preferred()));

export function switchTheme() {
  theme.value = theme.value === "dark" ? "light" : "dark";
  remember("theme", theme.value);
}

/** A colour of the style sheet as it is now, for a canvas. @param {string} name */
export function colour(name) {
  const probe = document.body.appendChild(el("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
