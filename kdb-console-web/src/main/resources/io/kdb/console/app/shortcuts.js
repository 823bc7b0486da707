import { el } from "../ui/dom.js";
import { dialog } from "../ui/widgets.js";

const SHORTCUTS = {
  Anywhere: { "Alt+1 to 5": "Go to a page", "Ctrl+K": "Find a table, view or column", "?": "Show this list" },
  Editor: {
    "Ctrl+Enter": "Run the selection, or the statement at the cursor",
    "Ctrl+Shift+Enter": "Run everything",
    "Ctrl+E": "Explain instead of running",
    "Ctrl+Space": "Complete; Tab takes the entry",
    "Ctrl+H": "History",
    "Ctrl+/": "Comment lines in or out",
    "Ctrl+F": "Find and replace",
    Esc: "Cancel the run, or leave the editor",
  },
  Rows: {
    "Shift+Arrows": "Select cells",
    "Ctrl+C": "Copy them",
    S: "Sort by this column",
    Enter: "Show the whole value",
  },
};

export function showShortcuts() {
  const groups = Object.entries(SHORTCUTS).flatMap(([title, keys]) => [
    el("h3", {}, title),
    el(
      "dl",
      {},
      ...Object.entries(keys).flatMap(([key, use]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, use)]),
    ),
  ]);
  dialog("Keyboard shortcuts", ...groups);
}
