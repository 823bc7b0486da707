import { el } from "../ui/dom.js";
import { counted, duration } from "../ui/format.js";

/** @typedef {{text: string, depth: number, rows?: number, millis: number, memory?: string}} Step */

const MEASURES = /^(.*?)\s+\[(\d+) row\(s\), ([\d.]+) ms, (.*)\]$/s;

/**
 * The lines of EXPLAIN as a tree. With ANALYZE each step has its rows, its memory and a bar for its time.
 * @param {string[]} lines
 */
export function planTree(lines) {
  const steps = lines.map(parse);
  const slowest = Math.max(...steps.map((step) => step.millis));
  const lists = [el("ul")];
  for (const step of steps) {
    const inputs = el("ul");
    lists.length = Math.min(lists.length, step.depth + 1);
    lists[lists.length - 1].append(el("li", {}, card(step, slowest), inputs));
    lists.push(inputs);
  }
  return el("div", { class: "plan", tabindex: 0 }, lists[0]);
}

/** @param {string} line @returns {Step} */
function parse(line) {
  const text = line.trimStart();
  const depth = (line.length - text.length) >> 1;
  const found = MEASURES.exec(text);
  if (!found) return { text, depth, millis: 0 };
  return { text: found[1], depth, rows: Number(found[2]), millis: Number(found[3]), memory: found[4] };
}

/** @param {Step} step @param {number} slowest */
function card({ text, rows, millis, memory }, slowest) {
  const [, verb, details] = /^([a-z]*)(.*)$/s.exec(text) ?? [];
  const measures =
    rows !== undefined &&
    el(
      "span",
      "measures",
      el("span", {}, counted(rows, "row")),
      el("span", {}, memory),
      el("span", {}, duration(millis)),
      el("progress", { max: slowest || 1, value: millis, "aria-label": "Time beside the slowest step" }),
    );
  return el("div", "step", el("code", {}, el("b", {}, verb), details), measures);
}
