import { union } from "../../shared/boxes.ts";
import { quote } from "../../shared/wording.ts";
import type { PageContent, Run } from "../pdf/content.ts";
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

function faultIn(run: Run, page: PageContent, codeText: string): Fault[] {
  for (const { pattern, severity, fix } of SIGNS) {
    const [match] = pattern.exec(run.text) ?? [];
    if (!match || codeText.includes(match)) continue;
    const words = run.words.filter(({ text }) => text.includes(match) || match.includes(text));
    const box = words.length > 0 ? words.map((word) => word.box).reduce(union) : run.box;
    const context = run.text === match ? "" : ` in ${quote(run.text)}`;
    const message = `${quote(match, 40)}${context} looks like a value that was never filled in.`;
    return [{ kind: "placeholder", severity, page: page.number, box, message, fix, group: match }];
  }
  return [];
}

export function findPlaceholders({ codeText }: Evidence, page: PageContent): Fault[] {
  return page.runs.flatMap((run) => faultIn(run, page, codeText));
}
