import js from "@eslint/js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // The type check knows the browser's names.
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Use ui/dom.js." }))],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 300],
      "max-lines-per-function": ["error", 50],
    },
  },
];
