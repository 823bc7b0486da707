import { el, fill } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Child } from "./dom.js" */
/** @import { Icon } from "./icons.js" */

/**
 * @param {Icon | null} picture
 * @param {string} label
 * @param {() => unknown} click
 * @param {"" | "primary" | "quiet"} [look]
 */
export function button(picture, label, click, look = "") {
  return el("button", { type: "button", class: `button ${look}`, click }, picture && icon(picture), label);
}

/** @param {Icon} picture @param {string} label @param {() => unknown} click */
export function iconButton(picture, label, click) {
  return el(
    "button",
    { type: "button", class: "icon-button", title: label, "aria-label": label, click },
    icon(picture),
  );
}

/** @param {Icon} picture @param {string} label @param {string} href @param {"" | "primary" | "quiet"} [look] */
export function link(picture, label, href, look = "") {
  return el("a", { class: `button ${look}`, href }, icon(picture), label);
}

/** @param {string} label @param {string[]} choices @param {string} chosen @param {(choice: string) => unknown} choose */
export function picker(label, choices, chosen, choose) {
  const options = choices.map((value) => el("option", { value, selected: value === chosen }, value));
  const select = el("select", { "aria-label": label }, ...options);
  select.onchange = () => choose(select.value);
  return select;
}

/**
 * A row of buttons, of which one is pressed.
 * @template {string} Choice
 * @param {Choice[]} choices
 * @param {Choice} chosen
 * @param {(choice: Choice) => unknown} choose
 */
export function segments(choices, chosen, choose) {
  /** @type {(choice: Choice) => void} */
  const press = (choice) => buttons.forEach((one, i) => (one.ariaPressed = String(choices[i] === choice)));
  const buttons = choices.map((choice) => el("button", { click: () => (press(choice), choose(choice)) }, choice));
  press(chosen);
  return el("div", { class: "segments", role: "group" }, ...buttons);
}

/** @param {Icon} picture @param {string} label @param {[string, () => unknown][]} entries */
export function menu(picture, label, entries) {
  const list = el("div", { class: "menu", popover: "auto" });
  const items = entries.map(([text, action]) => button(null, text, () => (list.hidePopover(), action()), "quiet"));
  const opener = button(picture, label, alignList, "quiet");
  function alignList() {
    const { bottom, right } = opener.getBoundingClientRect();
    list.style.inset = `${bottom + 4}px ${innerWidth - right}px auto auto`;
  }
  opener.popoverTargetElement = list;
  return el("span", {}, opener, fill(list, ...items));
}

/** @param {Icon} picture @param {string} title @param {string} text @param {...Child} actions */
export function emptyState(picture, title, text, ...actions) {
  return el("div", "empty", icon(picture), el("h2", {}, title), el("p", {}, text), el("div", "actions", ...actions));
}

/** @param {"good" | "warn" | "bad"} tone @param {...Child} content */
export function banner(tone, ...content) {
  const role = tone === "bad" ? "alert" : "status";
  const picture = icon(tone === "good" ? "check" : "alert");
  return el("div", { class: `banner ${tone}`, role }, picture, el("div", {}, ...content));
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}

/** Opens a dialog, which Escape closes. @param {string} title @param {...Child} content */
export function dialog(title, ...content) {
  const box = el("dialog", { "aria-label": title });
  box.onclose = () => box.remove();
  const close = iconButton("close", "Close", () => box.close());
  document.body.append(fill(box, el("header", {}, el("h2", {}, title), close), ...content));
  box.showModal();
  return box;
}

/** A word that fades by itself. @param {string} text */
export function toast(text) {
  const note = el("div", { class: "toast", role: "status" }, text);
  note.onanimationend = () => note.remove();
  document.body.append(note);
}
