import { svg } from "./dom.js";

/** Strokes on a square of 16. */
const PATHS = {
  alert: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  candles: "M5 2v3M5 11v3M3.5 5h3v6h-3zM11 1.5v2M11 8.5v3M9.5 3.5h3v5h-3z",
  check: "M3 8.5l3.5 3.5 6.5-8",
  chevron: "M6 4l4 4-4 4",
  clock: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 1.5",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  graph: "M1.5 6.5h4v3h-4zM10.5 2.5h4v3h-4zM10.5 10.5h4v3h-4zM5.5 8H8M10.5 4H8v8h2.5",
  key: "M5 8a2.75 2.75 0 100 5.5A2.75 2.75 0 005 8zM7 8.8L13.5 2.5M11 5l2 2",
  keyboard: "M1.5 4h13v8h-13zM4.5 6.8v.1M8 6.8v.1M11.5 6.8v.1M5 9.5h6",
  layers: "M8 2l6 3.5L8 9 2 5.5zM2 9.5L8 13l6-3.5",
  leave: "M6.5 2.5h-4v11h4M6 8h8M11 5l3 3-3 3",
  play: "M4.5 2.5L13 8l-8.5 5.5z",
  pulse: "M1.5 8h3l2-5 3 10 2-5h3",
  reload: "M13.3 9.5A5.5 5.5 0 1112.7 5M13 2v3.5H9.5",
  stop: "M4 4h8v8H4z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  theme: "M13.5 9.5A6 6 0 016.5 2.3a6 6 0 107 7.2z",
  upload: "M8 10.5v-8M4.5 5.5L8 2l3.5 3.5M2.5 13.5h11",
  view: "M1.5 8C5 2 11 2 14.5 8 11 14 5 14 1.5 8zM8 6.3a1.7 1.7 0 100 3.4 1.7 1.7 0 000-3.4z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
