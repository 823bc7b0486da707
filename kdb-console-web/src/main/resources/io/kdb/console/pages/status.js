import { followsCommits, samples } from "../server/stats.js";
import { el } from "../ui/dom.js";
import { compact, counted, duration } from "../ui/format.js";
/** @import { Relation } from "../server/catalog.js" */
/** @import { Icon } from "../ui/icons.js" */

/** A view of a live table is nearly always some milliseconds behind, and a read waits for those. */
const LATE_MILLIS = 1000;

/** @type {Record<Relation["kind"], Icon>} */
export const KIND_ICONS = { table: "table", simple: "view", complex: "view", materialized: "layers" };

/** A table's size, or a view's status and lag, by the last statistics. @param {Relation} relation */
export function statusOf({ name, kind, fault, refresh }) {
  const stats = samples.value.at(-1);
  if (kind === "table") {
    const rows = stats?.tables.find((table) => table.name === name)?.rows;
    if (rows === undefined) return el("small");
    return el("small", { title: counted(rows, "row") }, rows < 1000 ? counted(rows, "row") : `${compact(rows)} rows`);
  }
  const view = stats?.materialized_views.find((one) => one.name === name);
  const error = fault ?? view?.last_error;
  if (error) return el("small", { class: "state bad", title: error }, "invalid");
  if (kind !== "materialized") return el("small");
  if (!view) return el("small", { class: "state good", title: `Cached; refreshed ${refresh ?? "by hand"}` }, "valid");
  const isLate = followsCommits(view) && view.lag_ms >= LATE_MILLIS;
  const trouble = view.stopped ? "stopped" : isLate && "behind";
  const attributes = {
    class: `state ${trouble ? "warn" : "good"}`,
    title: "The age of the oldest change that it lacks",
  };
  return el("small", attributes, `${trouble || "valid"} · ${duration(view.lag_ms)}`);
}
