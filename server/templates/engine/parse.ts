import Handlebars from "handlebars";
import type { GalleyError } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";
import { faultAt, withBlockTagsAsPartials } from "./block-tags.ts";

const TAG_BEFORE_BRACE = /(?<!\{)(?:\{\{[^{}]+\}\}|\{\{\{[^{}]+\}\}\})(?=\})/g;

interface ParseFailure extends Error {
  lineNumber?: number;
}

function syntaxFault({ message, lineNumber }: ParseFailure, source: string, part: string): GalleyError {
  if (lineNumber) return faultAt(part, lineNumber, `syntax error: ${quote(message.replace(/ - \d+:\d+$/, ""), 120)}`);
  const line = Number(/ on line (\d+)/.exec(message)?.[1]) || undefined;
  if (message.endsWith("got 'EOF'")) {
    return faultAt(part, line, "syntax error: the text ends while a {{ or a {{#block}} is still open. Close it");
  }
  const near = line ? ` near ${quote(message.split("\n")[1] ?? source, 50)}` : "";
  return faultAt(part, line, `syntax error${near}. Write \\{{ for braces that are only text`);
}

export function parseTemplate(source: string, part: string): hbs.AST.Program {
  // Handlebars would take the brace that ends `p{color:{{accent}}}` for its own, so a comment is put between.
  const text = withBlockTagsAsPartials(source, part).replace(TAG_BEFORE_BRACE, "$&{{!}}");
  try {
    return Handlebars.parseWithoutProcessing(text, { srcName: part });
  } catch (error) {
    throw syntaxFault(error as ParseFailure, text, part);
  }
}
