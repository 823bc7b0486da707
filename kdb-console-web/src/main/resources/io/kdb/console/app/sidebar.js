import { KIND_ICONS, statusOf } from "../pages/status.js";
import { catalog, describe, firstRows, reloadCatalog, typedName } from "../server/catalog.js";
import { samples } from "../server/stats.js";
import { el, fill, refill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { address } from "../ui/router.js";
import { banner, button, iconButton, link, messageOf } from "../ui/widgets.js";
/** @import { QueryPage } from "../pages/query.js" */
/** @import { Relation } from "../server/catalog.js" */

const VIEW_KINDS = { materialized: "Materialized", simple: "Simple", complex: "Complex" };

/** The names of the entries that are unfolded. @type {Set<string>} */
const unfolded = new Set();

/** The tables and the views. @param {QueryPage} query */
export function sidebar(query) {
  const filter = el("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", input: draw });
  const tree = el("div", "tree");
  /** @type {Map<Relation, HTMLElement>} */
  const badges = new Map();

  /** @param {Relation["kind"]} kind */
  function entries(kind) {
    const matches = (/** @type {string} */ name) => name.toLowerCase().includes(filter.value.trim().toLowerCase());
    const found = (catalog.value ?? []).filter((one) => one.kind === kind && [one.name, ...one.columns].some(matches));
    return found.map((relation) => {
      const badge = el("span", {}, statusOf(relation));
      badges.set(relation, badge);
      return entry(relation, badge, query);
    });
  }
  function draw() {
    badges.clear();
    if (!catalog.value) return;
    const kinds = Object.entries(VIEW_KINDS).flatMap(([kind, title]) => {
      const views = entries(/** @type {Relation["kind"]} */ (kind));
      return views.length > 0 ? [el("section", { "aria-label": title }, el("h3", {}, title), ...views)] : [];
    });
    fill(
      tree,
      group("Tables", entries("table"), filter.value ? "None match." : "None yet. Drop a file here to import it."),
      group("Views", kinds, filter.value ? "None match." : "None yet. A materialized view turns ticks into candles."),
    );
  }
  catalog.follow(draw);
  samples.follow(() => badges.forEach((badge, relation) => refill(badge, statusOf(relation))));
  const reload = iconButton("reload", "Reload the tables and views", reloadCatalog);
  return el("aside", { "aria-label": "Tables and views", keydown: step }, el("div", "toolbar", filter, reload), tree);
}

/** Up and down go from entry to entry. @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function step(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  const stops = [...event.currentTarget.querySelectorAll("input, summary, button:not(.icon-button), a")];
  const visible = /** @type {HTMLElement[]} */ (stops.filter((stop) => stop.checkVisibility()));
  visible[visible.findIndex((stop) => stop === event.target) + by]?.focus();
  event.preventDefault();
}

/** @param {string} title @param {HTMLElement[]} children @param {string} whenEmpty */
function group(title, children, whenEmpty) {
  const content = children.length > 0 ? children : [el("p", {}, whenEmpty)];
  return el("section", { "aria-label": title }, el("h2", {}, title), ...content);
}

/** @param {Relation} relation @param {HTMLElement} badge @param {QueryPage} query */
function entry(relation, badge, query) {
  const { name, kind } = relation;
  const inside = el("div", "inside");
  const label = el("span", { class: "name", title: relation.sql ?? name }, name);
  const summary = el("summary", {}, icon("chevron"), icon(KIND_ICONS[kind]), label, badge);
  const details = el("details", { open: unfolded.has(name) }, summary, inside);
  summary.ondblclick = () => query.run(firstRows(name));
  details.ontoggle = async () => {
    if (!details.open) return unfolded.delete(name);
    unfolded.add(name);
    return fill(inside, ...(await insideOf(relation, query).catch((failure) => [banner("bad", messageOf(failure))])));
  };
  return details;
}

/** @param {Relation} relation @param {QueryPage} query */
async function insideOf(relation, query) {
  const { name, kind, isStored } = relation;
  const columns = await describe(relation);
  const lines = columns.map((column) =>
    el(
      "button",
      { class: "column", title: "Insert into the editor", click: () => query.insert(typedName(column.name)) },
      el("span", "name", column.name),
      column.is_time && icon("clock"),
      column.is_key && icon("key"),
      el("small", {}, column.type.toLowerCase()),
    ),
  );
  const definition = `SHOW CREATE ${kind === "table" ? "TABLE" : "VIEW"} ${typedName(name)}`;
  const buttons = el(
    "div",
    "actions",
    button("table", "Rows", () => query.run(firstRows(name)), "quiet"),
    isStored &&
      columns.some((column) => column.is_time) &&
      link("candles", "Chart", address("live", { name }), "quiet"),
    button("code", "SQL", () => query.run(definition), "quiet"),
  );
  return [buttons, ...lines];
}
