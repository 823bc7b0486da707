// KDB's SQL for Ace.

export const KEYWORDS = `add all alter analyze and as asc asof begin between by cached cancel cascade case cast
  checkpoint column commit conflict constraint create cross current dedup default delete desc describe distinct do drop
  else end except exists explain false fetch fill filter following for foreign from full generated group having if ilike
  in inner insert intersect interval into is join key lateral latest left like limit lt materialized natural not nothing
  null nulls offset on or order outer over partition password preceding primary qualify range references refresh rename
  replace returning right role rollback row rows sample savepoint select set show table tables then timeseries to
  tolerance true truncate ttl unbounded union update user using values view views when where window with`.split(/\s+/);

export const TYPES = "bigint boolean decimal double float int integer long string symbol timestamp varchar".split(" ");

const WORD = "[a-zA-Z_][\\w$]*";

/** @param {string} token @param {string} end @param {object[]} inside */
const until = (token, end, ...inside) => [...inside, { token, regex: end, next: "pop" }, { defaultToken: token }];

/** @param {string} word @param {string} otherwise */
function classify(word, otherwise) {
  if (KEYWORDS.includes(word.toLowerCase())) return "keyword";
  // `symbol` and `timestamp` are also the names of columns, which are seldom written in capitals.
  return word === word.toUpperCase() && TYPES.includes(word.toLowerCase()) ? "type" : otherwise;
}

export function sqlMode() {
  const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");
  const blockComment = { token: "comment", regex: "/\\*", push: "comment" };
  const rules = new TextHighlightRules();
  rules.$rules = {
    start: [
      { token: "comment", regex: "--.*$" },
      { ...blockComment },
      { token: "string", regex: "[eE]'", push: "escaped" },
      { token: "string", regex: "'", push: "string" },
      { token: "identifier", regex: '"[^"]*"' },
      { token: "number", regex: "\\d+(?:\\.\\d*)?(?:[eE][+-]?\\d+)?[a-zA-Z]*" },
      { token: (/** @type {string} */ word) => classify(word, "function"), regex: `${WORD}(?=\\()` },
      { token: (/** @type {string} */ word) => classify(word, "identifier"), regex: WORD },
      { token: "paren.lparen", regex: "[([]" },
      { token: "paren.rparen", regex: "[)\\]]" },
    ],
    comment: until("comment", "\\*/", blockComment),
    string: until("string", "'"),
    escaped: until("string", "'", { token: "string", regex: "\\\\." }),
  };
  rules.normalizeRules();
  const mode = new (ace.require("ace/mode/text").Mode)();
  return Object.assign(mode, { $highlightRules: rules, $behaviour: mode.$defaultBehaviour, lineCommentStart: "--" });
}
