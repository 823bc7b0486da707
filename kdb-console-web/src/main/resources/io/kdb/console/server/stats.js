import { pause, Signal } from "../ui/signal.js";
import { request } from "./http.js";

/** @typedef {{count: number, p50_ms: number, p99_ms: number, p999_ms: number, max_ms: number}} Times */
/** @typedef {{name: string, rows: number, disk_bytes: number}} Size */
/** @typedef {{lag_ms: number, pending_ranges: number, stopped: boolean, last_error: string | null}} Backlog */
/** @typedef {Size & Backlog & {table: string | null, refresh_type: string, refreshes: number}} ViewStats */
/**
 * @typedef {object} Stats the reply of /api/stats
 * @property {number} at when it came, in milliseconds
 * @property {Size[]} tables
 * @property {ViewStats[]} materialized_views
 * @property {number} subscribers
 * @property {Record<`${"heap" | "queries"}_${"used" | "max"}_bytes`, number>} memory
 * @property {Record<"commit" | "query" | "refresh", Times>} times
 */

const INTERVAL_MILLIS = 1000;
const KEPT_SAMPLES = 120;

/** The last samples, oldest first. */
export const samples = new Signal(/** @type {Stats[]} */ ([]));
export const isConnected = new Signal(true);

/** The others are refreshed on a schedule or by hand, and are meant to lag. @param {ViewStats} view */
export const followsCommits = (view) => view.refresh_type === "immediate";

/** Takes a sample each second while the page is in sight. */
export async function watchStats() {
  for (; ; await pause(INTERVAL_MILLIS)) {
    if (document.hidden) continue;
    const stats = await request("api/stats")
      .then((response) => response.json())
      .catch(() => null);
    if (isConnected.value !== Boolean(stats)) isConnected.value = Boolean(stats);
    if (stats) samples.value = [...samples.value.slice(1 - KEPT_SAMPLES), { ...stats, at: performance.now() }];
  }
}
