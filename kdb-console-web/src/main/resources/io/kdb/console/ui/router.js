// The address names a page and what it shows: #live?name=candles. It never runs a statement, since a link can set it.
import { Signal } from "./signal.js";

function current() {
  const [page, ...rest] = location.hash.slice(1).split("?");
  return { page, parameters: new URLSearchParams(rest.join("?")) };
}

export const route = new Signal(current());
addEventListener("hashchange", () => location.hash === shown || go(location.hash));
let shown = location.hash;

/** @param {string} page @param {Record<string, string>} [parameters] */
export function address(page, parameters) {
  return parameters ? `#${page}?${new URLSearchParams(parameters)}` : `#${page}`;
}

/** Shows an address before it returns. @param {string} hash */
export function go(hash) {
  location.hash = hash;
  shown = location.hash;
  route.value = current();
}
