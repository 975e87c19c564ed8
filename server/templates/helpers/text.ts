import { Decimal } from "decimal.js";
import { escapeCss, escapeInJson } from "../engine/escapes.ts";
import { Printable, settled } from "../engine/values.ts";
import { type Helper, textIn } from "./helper.ts";
import { localeOf } from "./intl.ts";

export const TEXT_HELPERS: Record<string, Helper> = {
  uppercase: {
    usage: "text",
    options: ["locale"],
    about: "In capitals.",
    run: ([text], options, setting) => textIn(text, 0).toLocaleUpperCase(localeOf(options, setting)),
  },
  lowercase: {
    usage: "text",
    options: ["locale"],
    about: "In small letters.",
    run: ([text], options, setting) => textIn(text, 0).toLocaleLowerCase(localeOf(options, setting)),
  },
  lines: {
    usage: "text",
    about: "Text with its line breaks, or a list with one item on each line.",
    takes: "multiline",
    run: ([text]) =>
      new Printable(
        [text]
          .flat()
          .map((line) => textIn(line ?? "", 0))
          .join("\n"),
        "lines",
      ),
  },
  cssString: {
    usage: "text…",
    about: "A quoted CSS string, for `content` in a page margin box.",
    run: (values) => new Printable(`"${escapeCss(values.map(textIn).join(""))}"`, "css"),
  },
  json: {
    usage: "value",
    about: "JSON that is safe in a script: `const rows = {{json rows}};`.",
    run: ([value]) =>
      new Printable(value instanceof Decimal ? settled(value).toFixed() : escapeInJson(JSON.stringify(value)), "json"),
  },
};
