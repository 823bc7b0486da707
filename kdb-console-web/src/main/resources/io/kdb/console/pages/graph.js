import { catalog, firstRows } from "../server/catalog.js";
import { records } from "../server/sql.js";
import { samples } from "../server/stats.js";
import { el, fill, place, refill, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Latest } from "../ui/signal.js";
import { banner, emptyState, link, messageOf } from "../ui/widgets.js";
import { layOut } from "./layout.js";
import { KIND_ICONS, statusOf } from "./status.js";
/** @import { Page } from "../app/main.js" */
/** @import { Edge, Spot } from "./layout.js" */
/** @import { QueryPage } from "./query.js" */

const NODE = { width: 192, height: 58 };
const PITCH = { x: NODE.width + 52, y: NODE.height + 20 };

/** Which views read what, with each one's lag. @param {QueryPage} query @returns {Page} */
export function graphPage(query) {
  const element = el("div", "sheet graph");
  const drawings = new Latest();
  /** @param {AbortSignal} signal */
  async function draw(signal) {
    try {
      const rows = await records("SELECT DISTINCT source, view_name AS view FROM view_dependencies()", signal);
      fill(element, rows.length > 0 ? diagram(/** @type {Edge[]} */ (rows), query, signal) : nothingToDraw());
    } catch (failure) {
      if (!signal.aborted) fill(element, banner("bad", messageOf(failure)));
    }
  }
  /** @type {Page["enter"]} */
  const enter = (_, until) => catalog.follow((all) => all && draw(AbortSignal.any([until, drawings.start()])), until);
  return { title: "Graph", icon: "graph", element, enter };
}

function nothingToDraw() {
  const text = "Once there are views, this page shows what each one reads and how far behind it is.";
  return emptyState("graph", "No views yet", text, link("code", "Write one", "#query", "primary"));
}

/** @param {Edge[]} edges @param {QueryPage} query @param {AbortSignal} until */
function diagram(edges, query, until) {
  const { spots, routes } = layOut(edges);
  const paths = routes.map((route) => svg("path", { d: curve(route) }));
  /** @param {string | null} name */
  const light = (name) =>
    edges.forEach(({ source, view }, i) => paths[i].classList.toggle("lit", source === name || view === name));
  const nodes = [...spots].map(([name, { column, row }]) => {
    const box = node(name, query, until);
    box.onpointerenter = box.onfocus = () => light(name);
    box.onpointerleave = box.onblur = () => light(null);
    return place(box, { left: column * PITCH.x, top: row * PITCH.y, ...NODE });
  });
  const all = routes.flat();
  const width = Math.max(...all.map(({ column }) => column)) * PITCH.x + NODE.width;
  const height = Math.max(...all.map(({ row }) => row)) * PITCH.y + NODE.height;
  const lines = svg("svg", { width, height, "aria-hidden": "true" }, ...paths);
  return place(el("div", "diagram", lines, ...nodes), { width, height });
}

/** @param {string} name @param {QueryPage} query @param {AbortSignal} until */
function node(name, query, until) {
  const relation = catalog.value?.find((one) => one.name === name);
  const status = el("span", {}, el("small", "state bad", "missing"));
  if (relation) samples.follow(() => refill(status, statusOf(relation)), until);
  return el(
    "button",
    { class: `node ${relation?.kind}`, title: relation?.sql, click: () => query.run(firstRows(name)) },
    el("span", {}, icon(relation ? KIND_ICONS[relation.kind] : "alert"), el("b", "name", name)),
    el("span", {}, relation?.kind !== "materialized" && el("small", {}, relation?.kind), status),
  );
}

/** From the right side of the first spot to an arrowhead at the left side of the last. @param {Spot[]} route */
function curve(route) {
  const gap = PITCH.x - NODE.width;
  const y = (/** @type {Spot} */ { row }) => row * PITCH.y + NODE.height / 2;
  const hops = route.slice(1).map((spot, i) => {
    const drop = y(spot) - y(route[i]);
    return `c${gap / 2},0 ${gap / 4},${drop} ${gap - 8},${drop}h8`;
  });
  return `M${route[0].column * PITCH.x + NODE.width},${y(route[0])}${hops.join(`h${NODE.width}`)}m-6,-4l5,4l-5,4`;
}
