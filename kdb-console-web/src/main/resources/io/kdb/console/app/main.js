import { graphPage } from "../pages/graph.js";
import { ImportPage } from "../pages/import.js";
import { livePage } from "../pages/live.js";
import { monitorPage } from "../pages/monitor.js";
import { QueryPage } from "../pages/query.js";
import { watchCatalog } from "../server/catalog.js";
import { whenRefused } from "../server/http.js";
import { watchStats } from "../server/stats.js";
import { el, fill } from "../ui/dom.js";
import { go, route } from "../ui/router.js";
import { Latest } from "../ui/signal.js";
import { splitter } from "../ui/splitter.js";
import { header } from "./header.js";
import { askToLogIn } from "./login.js";
import { showShortcuts } from "./shortcuts.js";
import { sidebar } from "./sidebar.js";
/** @import { Icon } from "../ui/icons.js" */

/**
 * @typedef {object} Page
 * @property {string} title in lower case it is the page's address
 * @property {Icon} icon
 * @property {HTMLElement} element
 * @property {(parameters: URLSearchParams, until: AbortSignal) => unknown} [enter] `until` aborts when it is left
 */

const query = new QueryPage();
const importer = new ImportPage(query);
/** @type {Page[]} */
const pages = [query, livePage(query), importer, graphPage(query), monitorPage()];
const side = sidebar(query);
const main = el("main", "pane");
const visits = new Latest();

/** @param {typeof route.value} place */
function show({ page: name, parameters }) {
  const page = pages.find(({ title }) => title.toLowerCase() === name) ?? query;
  document.title = `${page.title} · KDB`;
  fill(main, page.element);
  const until = visits.start();
  page.enter?.(parameters, until);
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (document.querySelector("dialog[open]")) return;
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const page = event.code.startsWith("Digit") && pages[Number(event.code.slice(5)) - 1];
  // On a Mac, Alt with a digit types a sign such as # or [.
  if (page && event.altKey && (/\d/.test(event.key) || !isTyping)) go(`#${page.title.toLowerCase()}`);
  else if (event.key === "k" && (event.ctrlKey || event.metaKey)) side.querySelector("input")?.focus();
  else if (event.key === "?" && !isTyping) showShortcuts();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {DragEvent} event */
function drag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const isLeaving = event.type === "drop" || (event.type === "dragleave" && !event.relatedTarget);
  document.body.classList.toggle("dropping", !isLeaving);
  if (event.type === "drop" && !document.querySelector("dialog[open]")) importer.take([...event.dataTransfer.files]);
}

whenRefused(askToLogIn);
document.body.append(header(pages), el("div", "workspace", side, splitter(side, "width", "sidebar", 280), main));
route.follow(show);
addEventListener("keydown", press, true);
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, drag, true);
watchCatalog();
watchStats();
