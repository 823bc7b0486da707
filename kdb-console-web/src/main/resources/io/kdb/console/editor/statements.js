/** @typedef {{start: number, end: number}} Span offsets into a text */

// A quote that is not closed runs to the end.
const TOKEN = /--.*|\/\*|[eE]'(?:[^'\\]|\\[^]|'')*'?|'[^']*'?|"[^"]*"?|(\$(?:[a-zA-Z_]\w*)?\$)[^]*?(?:\1|$)|[\w$]+|\S/g;

/**
 * Where a script's statements are, without the comments and semicolons between them.
 * @param {string} script
 */
export function statements(script) {
  /** @type {Span[]} */
  const spans = [];
  let isOpen = false;
  const tokens = new RegExp(TOKEN);
  for (let token; (token = tokens.exec(script));) {
    if (token[0] === "/*") {
      tokens.lastIndex = endOfComment(script, token.index);
    } else if (token[0] === ";") {
      isOpen = false;
    } else if (!token[0].startsWith("--")) {
      if (!isOpen) spans.push({ start: token.index, end: 0 });
      spans[spans.length - 1].end = tokens.lastIndex;
      isOpen = true;
    }
  }
  return spans;
}

/** Comments nest. @param {string} script @param {number} start */
function endOfComment(script, start) {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(script));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return script.length;
}

/**
 * The statement that a cursor is in, else the one that starts on its line, else the one before it.
 * @param {string} script
 * @param {number} cursor
 * @returns {Span | undefined}
 */
export function statementAt(script, cursor) {
  const spans = statements(script);
  const index = spans.findLastIndex(({ start }) => start <= cursor);
  const [before, after] = [spans[index], spans[index + 1]];
  if (!before || !after || cursor <= before.end + 1) return before ?? after;
  return script.slice(cursor, after.start).includes("\n") ? before : after;
}
