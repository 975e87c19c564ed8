import Handlebars from "handlebars";
import { GalleyError } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";

const BLOCK_TAG = /<pdf4-block\b([^<>]*)>(?:[^<{]*<\/pdf4-block\s*>)?/gi;
const BLOCK_ID = /(?:^|[\s-])(?:id|name)\s*=\s*(?:"([^"]+)"|'([^'"]+)'|([^\s"'/]+))/i;
const TAG_BEFORE_BRACE = /(?<!\{)(?:\{\{[^{}]+\}\}|\{\{\{[^{}]+\}\}\})(?=\})/g;

/** `part` is "body", "header", "footer" or what `blockPart` gives. */
export function faultAt(part: string, line: number | undefined, message: string): GalleyError {
  return new GalleyError("invalid_input", `Template ${part}${line ? `, line ${line}` : ""}: ${message}.`);
}

export function blockPart(name: string): string {
  return `block ${quote(name)}`;
}

function lineAt(source: string, offset: number): number {
  return source.slice(0, offset).split("\n").length;
}

/** PDF4.dev's tag becomes a partial that spans as many lines. */
function withBlockTagsAsPartials(source: string, part: string): string {
  return source.replace(BLOCK_TAG, (tag, attributes: string, offset: number) => {
    const name = BLOCK_ID.exec(attributes)?.slice(1).find(Boolean);
    if (name) return `{{> "${name}"${tag.replace(/[^\n]/g, "")}}}`;
    throw faultAt(part, lineAt(source, offset), '<pdf4-block> needs id="…", with a block\'s id or name');
  });
}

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
