import { el } from "../ui/dom.js";

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string} [parameter] of /imp; without one, each choice is a whole `parameter=value`
 * @property {string} [example]
 * @property {Record<string, string>} [choices] labels by value; the first is the default, and sends nothing
 */

/** @type {Option[]} */
const OPTIONS = [
  { label: "Time column", parameter: "time_column", example: "The first" },
  { label: "Time zone", parameter: "timezone", example: "UTC, America/New_York" },
  { label: "Time format", parameter: "time_format", example: "DD.MM.YYYY, epoch_ms" },
  { label: "Dates", choices: { "": "Guess", "day_first=true": "Day first", "month_first=true": "Month first" } },
  { label: "Numbers", choices: { "": "Guess", "decimal_point=true": "1,234.5", "decimal_comma=true": "1.234,5" } },
  { label: "Delimiter", parameter: "delimiter", example: "Guess" },
  { label: "Encoding", parameter: "encoding", example: "Guess" },
  { label: "Header", parameter: "header", choices: { "": "Guess", true: "Has one", false: "Has none" } },
  { label: "Lines above the header", parameter: "skip_lines", example: "Guess" },
  { label: "Column names", parameter: "columns", example: "time,price,size" },
  { label: "Column types", parameter: "type", example: "code=SYMBOL; qty=LONG" },
  { label: "Add columns", parameter: "set", example: "symbol=ACME" },
  { label: "A bad row", parameter: "on_error", choices: { "": "Stops the import", skip: "Is skipped" } },
  { label: "Rows of the same times", parameter: "replace", choices: { "": "Stay", true: "Are replaced" } },
];

const REPEATED = ["type", "set"];

/** The form for the flags of `kdb import`. @param {() => unknown} changed */
export function importOptions(changed) {
  const fields = OPTIONS.map((option) => {
    const choices = Object.entries(option.choices ?? {}).map(([value, text]) => el("option", { value }, text));
    const input = option.choices ? el("select", {}, ...choices) : el("input", { placeholder: option.example });
    return { option, input, label: el("label", { class: "field", change: changed }, option.label, input) };
  });
  const form = el("div", "fields", ...fields.map(({ label }) => label));
  const element = el("details", "options", el("summary", {}, "Options"), form);
  return {
    element,

    /** @returns {string[][]} */
    parameters: () =>
      fields.flatMap(({ option: { parameter }, input: { value } }) => {
        if (value === "") return [];
        if (!parameter) return [value.split("=")];
        return REPEATED.includes(parameter)
          ? value.split(";").map((one) => [parameter, one.trim()])
          : [[parameter, value]];
      }),

    /** Points out the fields of the flags that an error names. @param {string} message */
    pointOut(message) {
      const flags = [...message.matchAll(/--([a-z-]+)/g)].map(([, flag]) => flag.replaceAll("-", "_"));
      for (const { option, label } of fields) {
        const names = option.parameter ? [option.parameter] : Object.keys(option.choices ?? {});
        const isNamed = names.some((name) => flags.includes(name.split("=")[0]));
        label.classList.toggle("wanted", isNamed);
        element.open ||= isNamed;
      }
    },
  };
}
