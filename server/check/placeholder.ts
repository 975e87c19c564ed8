import { union } from "../../shared/boxes.ts";
import { quote } from "../../shared/wording.ts";
import type { Run } from "../pdf/content.ts";
import type { Evidence, Fault } from "./evidence.ts";

interface Sign {
  pattern: RegExp;
  severity: Fault["severity"];
  fix: string;
}

const FILL_IN = "Put the real value in its place.";
const BAD_VALUE = "A value was missing or malformed when the text was made. Supply it, or leave the line out.";

/** Of Handlebars, JavaScript, Jinja, EJS, Python and mail merges. */
const TEMPLATE_TAGS = [
  /\{\{\{?\s*[#/]?[\p{L}_@.][^{}]{0,60}(?:\}\}\}?|$)/u,
  /\$\{[\w.[\]() ]{1,60}\}|\{%.{1,60}?%\}|<%=?.{1,60}?%>|%\(\w+\)s|%[A-Z][A-Z_]{2,}%|\*\|\w+\|\*/,
];

const BAD_VALUES = [
  /\[object \w+\]|Invalid [Dd]ate(?:Time)?\b(?! [a-z])|#(?:REF!|DIV\/0!|VALUE!|NAME\?)/,
  /(?<![\p{L}])NaN(?![\p{L}]| (?:is|values?)\b)|[$€£¥]\s?-?(?:Infinity|∞)|Infinity\s?[%€]/u,
  // These are also words, so they count only where a value would stand.
  /(?<=^|[:#$€£¥]\s?|\b(?:Dear|Hello|Hi|No\.) |\d )(?:undefined|null)(?=$|[,.!%)]| (?:undefined|null|[A-Z]{3}\b|[€£$%\d]))/,
  /(?<=\b(?:Dear|Hello|Hi) )(?:None|nil)(?=[,!]|$)|(?<=[$€£¥])(?:None|nan|nil)\b/,
  // "undefined" anywhere but in the phrases of prose.
  /(?<!\b(?:is|are|was|were|be|been|an?|the|as|or|and|not|left|remains?|otherwise|returns?) )\bundefined\b(?! (?:behaviou?r|terms?|values?|variables?|in|by|when|if|or|and)\b)/,
];

const BLANKS_TO_FILL = [
  // [Your company], [Invoice number]
  /\[(?:insert|your|client|customer|company|recipient|enter|placeholder)\b[^\]]{0,40}\]/i,
  /\[(?:(?:\w+ ){0,3}(?:name|date|address|amount|number|title|year|email|phone|goes here)|TODO|TBD)\]/i,
  // {name}, but not in a path such as /users/{id}, or in TeX.
  /(?<![\w/=\\^{])\{[A-Za-z][\w.]{2,40}\}(?!\/)/,
  // [[name]], <<name>>, __NAME__, [FIRST_NAME]
  /\[\[[A-Za-z]\w{2,40}\]\]|<<\w[\w ]{1,40}\w>>|\b__[A-Z][A-Z_]*[A-Z]__\b|\[[A-Z]+(?:_[A-Z]+)+\]/,
];

const SIGNS: Sign[] = [
  ...TEMPLATE_TAGS.map((pattern): Sign => ({ pattern, severity: "error", fix: FILL_IN })),
  ...BAD_VALUES.map((pattern): Sign => ({ pattern, severity: "error", fix: BAD_VALUE })),
  ...BLANKS_TO_FILL.map((pattern): Sign => ({ pattern, severity: "warning", fix: FILL_IN })),
  {
    pattern: /\bLorem ipsum\b|\bTODO\b|\bFIXME\b/,
    severity: "info",
    fix: "Replace it, unless the document is a sample.",
  },
];

interface Suspect {
  page: number;
  run: Run;
  match: string;
  sign: Sign;
}

function suspectIn(run: Run, page: number): Suspect[] {
  for (const sign of SIGNS) {
    const [match] = sign.pattern.exec(run.text) ?? [];
    if (match) return [{ page, run, match, sign }];
  }
  return [];
}

function toFault({ page, run, match, sign: { severity, fix } }: Suspect): Fault {
  const words = run.words.filter(({ text }) => text.includes(match) || match.includes(text));
  const box = words.length > 0 ? words.map((word) => word.box).reduce(union) : run.box;
  const context = run.text === match ? "" : ` in ${quote(run.text)}`;
  const message = `${quote(match, 40)}${context} looks like a stand-in for the real text.`;
  return { kind: "placeholder", severity, page, box, message, fix, group: match };
}

export function findPlaceholders({ pages, codeText }: Evidence): Fault[] {
  const suspects = pages.flatMap(({ runs, number }) => runs.flatMap((run) => suspectIn(run, number)));
  // Above zero where something is printed more often than the document's code has it.
  const surplus = new Map<string, number>();
  for (const { match } of suspects) surplus.set(match, (surplus.get(match) ?? 1 - codeText.split(match).length) + 1);
  const isCode = ({ match, run }: Suspect): boolean =>
    (surplus.get(match) ?? 0) <= 0 || (run.text !== match && codeText.includes(run.text));
  return suspects.filter((suspect) => !isCode(suspect)).map(toFault);
}
