import { el } from "../ui/dom.js";
import { recall, remember } from "../ui/storage.js";
import { completions } from "./completion.js";
import { mayHoldPassword } from "./history.js";
import { sqlMode } from "./mode.js";
import { statementAt } from "./statements.js";
/** @import { Span } from "./statements.js" */

/** The SQL editor. Places in it are offsets into its text, as the server counts them. */
export class Editor {
  element = el("div", "editor");
  #ace;
  /** @type {Map<string, number>} */
  #markers = new Map();

  constructor() {
    ace.config.set("useStrictCSP", true);
    this.#ace = ace.edit(this.element, {
      mode: sqlMode(),
      value: recall("draft", ""),
      placeholder: "Write SQL here. Ctrl+Enter runs the statement at the cursor.",
      textInputAriaLabel: "SQL",
      newLineMode: "unix",
      tabSize: 2,
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false,
      enableBasicAutocompletion: [
        { getCompletions: (/** @type {any[]} */ ...args) => args[4](null, this.#completions(args[3])) },
      ],
      enableLiveAutocompletion: true,
      liveAutocompletionThreshold: 2,
    });
    this.#ace.renderer.setScrollMargin(10, 10, 0, 0);
    this.#ace.renderer.setPadding(10);
    this.#ace.on("change", () => this.clearError());
    this.#ace.on("input", () => mayHoldPassword(this.text) || remember("draft", this.text));
    this.#ace.on("changeSelection", () => this.#mark("current", this.#statement(), "fullLine"));
    this.#ace.commands.addCommand({ name: "leave", bindKey: "Esc", exec: () => this.#ace.blur() });
    this.#leaveEnterAlone();
    new ResizeObserver(() => this.#ace.resize()).observe(this.element);
  }

  get text() {
    return this.#ace.getValue();
  }

  /** The selection, or else the statement at the cursor. @returns {Span | undefined} */
  chosen() {
    const { start, end } = this.#ace.getSelectionRange();
    return this.#ace.selection.isEmpty() ? this.#statement() : { start: this.#offset(start), end: this.#offset(end) };
  }

  focus() {
    this.#ace.focus();
  }

  deselect() {
    this.#ace.clearSelection();
  }

  closeCompletions() {
    this.#ace.completer?.detach();
  }

  /** @param {string} text */
  insert(text) {
    this.#ace.insert(text);
    this.focus();
  }

  /** Adds a statement, unless the text ends with it, and selects it. @param {string} sql */
  append(sql) {
    const statement = sql.trim().replace(/;?$/, ";");
    const old = this.text.trimEnd();
    if (!old.endsWith(statement)) {
      const isClosed = statementAt(`${old}\n.`, old.length + 1)?.start === old.length + 1;
      const gap = old === "" ? "" : isClosed ? "\n\n" : old.includes("--", old.lastIndexOf("\n")) ? "\n;\n" : ";\n\n";
      this.#ace.session.replace(this.#range({ start: old.length, end: this.text.length }), gap + statement);
    }
    const end = this.text.trimEnd().length;
    this.#ace.selection.setRange(this.#range({ start: end - statement.length, end }));
    this.#ace.renderer.scrollCursorIntoView();
    this.focus();
  }

  /** Underlines the word at an offset, and says where that is. @param {number} offset @param {string} message */
  markError(offset, message) {
    const start = Math.min(offset, this.text.trimEnd().length - 1);
    const word = /^(?:[\p{L}\p{N}_]+|'[^'\n]*'|"[^"\n]*")/u.exec(this.text.slice(start))?.[0] ?? " ";
    const span = { start, end: start + word.length };
    const { row, column } = this.#range(span).start;
    this.#mark("fault", span, "text");
    this.#ace.session.setAnnotations([{ row, column, text: message, type: "error" }]);
    this.#ace.renderer.scrollCursorIntoView({ row, column }, 0.5);
    return `line ${row + 1}, column ${column + 1}`;
  }

  clearError() {
    this.#mark("fault", undefined, "text");
    this.#ace.session.clearAnnotations();
  }

  /** The list opens as one types, so Enter takes an entry only after an arrow key or Ctrl+Space has asked for one. */
  #leaveEnterAlone() {
    const completer = ace.require("ace/autocomplete").Autocomplete.for(this.#ace);
    completer.keyboardHandler.bindKey("Return", () => {
      if (!completer.autoShown || completer.popup.getRow() > 0) return completer.insertMatch();
      completer.detach();
      return false;
    });
  }

  #statement() {
    return statementAt(this.text, this.#offset(this.#ace.getCursorPosition()));
  }

  /** @param {string} prefix */
  #completions(prefix) {
    const cursor = this.#ace.getCursorPosition();
    if (/string|comment|number/.test(this.#ace.session.getTokenAt(cursor.row, cursor.column)?.type ?? "")) return [];
    const span = this.#statement();
    return completions(
      this.text.slice(span?.start, span?.end),
      this.text.slice(0, this.#offset(cursor) - prefix.length),
    );
  }

  /** @param {string} name @param {Span | undefined} span @param {"text" | "fullLine"} shape */
  #mark(name, span, shape) {
    this.#ace.session.removeMarker(this.#markers.get(name) ?? -1);
    if (span) this.#markers.set(name, this.#ace.session.addMarker(this.#range(span), `mark-${name}`, shape));
  }

  /** @param {{row: number, column: number}} position */
  #offset(position) {
    return this.#ace.session.doc.positionToIndex(position);
  }

  /** @param {Span} span */
  #range({ start, end }) {
    const { doc } = this.#ace.session;
    return ace.Range.fromPoints(doc.indexToPosition(start, 0), doc.indexToPosition(end, 0));
  }
}
