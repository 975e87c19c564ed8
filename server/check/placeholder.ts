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

// "undefined" and "null" are also words, so they count only where a value would stand.
const VALUE_WORD = "(?:undefined|null)";
const BEFORE_A_VALUE = "^|[:#$€£¥]\\s?|\\b(?:Dear|Hello|Hi|No\\.) |\\d ";
const AFTER_A_VALUE = "$|[,.!%)]| (?:undefined|null|[A-Z]{3}\\b|[€£$%\\d])";

const SIGNS: Sign[] = [
  { pattern: /\{\{\{?\s*[#/]?[\p{L}_@.][^{}]{0,60}(?:\}\}\}?|$)/u, severity: "error", fix: FILL_IN },
  {
    pattern: /\$\{[\w.[\]() ]{1,60}\}|\{%.{1,60}?%\}|<%=?.{1,60}?%>|%\(\w+\)s|%[A-Z][A-Z_]{2,}%/,
    severity: "error",
    fix: FILL_IN,
  },
  {
    pattern: /\[object \w+\]|Invalid [Dd]ate(?:Time)?\b(?! [a-z])|#(?:REF!|DIV\/0!|VALUE!|NAME\?)/,
    severity: "error",
    fix: BAD_VALUE,
  },
  {
    pattern: /(?<![\p{L}])NaN(?![\p{L}]| (?:is|values?)\b)|[$€£¥]\s?-?(?:Infinity|∞)|Infinity\s?[%€]/u,
    severity: "error",
    fix: BAD_VALUE,
  },
  { pattern: new RegExp(`(?<=${BEFORE_A_VALUE})${VALUE_WORD}(?=${AFTER_A_VALUE})`), severity: "error", fix: BAD_VALUE },
  {
    pattern:
      /(?<!\b(?:is|are|was|were|be|been|an?|the|as|or|and|not|left|remains?|otherwise|returns?) )\bundefined\b(?! (?:behaviou?r|terms?|values?|variables?|in|by|when|if|or|and)\b)/,
    severity: "error",
    fix: BAD_VALUE,
  },
  {
    pattern:
      /\[(?:insert|your|client|customer|company|recipient|enter)\b[^\]]{0,40}\]|\[(?:name|date|address|amount|TODO|TBD)\]/i,
    severity: "warning",
    fix: FILL_IN,
  },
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
