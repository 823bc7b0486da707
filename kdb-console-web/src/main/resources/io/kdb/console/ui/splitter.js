import { el, place } from "./dom.js";
import { recall, remember } from "./storage.js";

const LEAST = 120;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -24, ArrowUp: -24, ArrowRight: 24, ArrowDown: 24 };

/**
 * A handle that resizes the pane before it, by pointer or arrow keys.
 * @param {HTMLElement} pane
 * @param {"width" | "height"} side
 * @param {string} name
 * @param {number} initial in pixels
 */
export function splitter(pane, side, name, initial) {
  const isWidth = side === "width";
  let size = recall(`${name}.${side}`, initial);
  /** @param {number} pixels */
  function resize(pixels) {
    size = Math.round(Math.max(LEAST, Math.min(pixels, (isWidth ? innerWidth : innerHeight) - 2 * LEAST)));
    place(pane, { [side]: size });
    handle.ariaValueNow = String(size);
  }
  const handle = el("div", {
    class: `splitter ${side}`,
    role: "separator",
    tabindex: 0,
    "aria-label": `Resize the ${name}`,
    "aria-orientation": isWidth ? "vertical" : "horizontal",
  });
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    const { left, top } = pane.getBoundingClientRect();
    if (handle.hasPointerCapture(event.pointerId)) resize(isWidth ? event.clientX - left : event.clientY - top);
  };
  handle.onkeydown = (event) => resize(size + (STEPS[event.key] ?? 0));
  handle.onpointerup = handle.onkeyup = () => remember(`${name}.${side}`, size);
  resize(size);
  return handle;
}
