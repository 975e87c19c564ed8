// Finds the blocks that a text includes without parsing it, so the main thread can look them up.
import { GalleyError } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";

const BLOCK_TAG = /<pdf4-block\b([^<>]*)>(?:[^<{]*<\/pdf4-block\s*>)?/gi;
const BLOCK_ID = /(?:^|[\s-])(?:id|name)\s*=\s*(?:"([^"]+)"|'([^'"]+)'|([^\s"'/]+))/i;
const NAME = /\s*(?:"([^"]{1,200})"|'([^']{1,200})'|\[([^\]]{1,200})\]|([^\s"'[}~]{1,200}))/.source;
const INCLUDED = new RegExp(`\\{\\{~?#?>${NAME}`, "g");
const DEFINED = new RegExp(`\\{\\{~?#\\*\\s*inline${NAME}`, "g");

/** `part` is "body", "header", "footer" or what `blockPart` gives. */
export function faultAt(part: string, line: number | undefined, message: string): GalleyError {
  return new GalleyError("invalid_input", `Template ${part}${line ? `, line ${line}` : ""}: ${message}.`);
}

export function blockPart(name: string): string {
  return `block ${quote(name)}`;
}

function firstGroup(match: RegExpMatchArray | null): string | undefined {
  return match?.slice(1).find(Boolean);
}

/** PDF4.dev's tag becomes a partial that spans as many lines. */
export function withBlockTagsAsPartials(source: string, part: string): string {
  return source.replace(BLOCK_TAG, (tag, attributes: string, offset: number) => {
    const name = firstGroup(BLOCK_ID.exec(attributes));
    if (name) return `{{> "${name}"${tag.replace(/[^\n]/g, "")}}}`;
    const line = source.slice(0, offset).split("\n").length;
    throw faultAt(part, line, '<pdf4-block> needs id="…", with a block\'s id or name');
  });
}

/** The ids and names that a text includes and does not define itself. One in a comment counts too. */
export function blockNamesIn(source: string): string[] {
  const defined = new Set([...source.matchAll(DEFINED)].map(firstGroup));
  const tagged = [...source.matchAll(BLOCK_TAG)].map(([, attributes = ""]) => BLOCK_ID.exec(attributes));
  const names = new Set([...source.matchAll(INCLUDED), ...tagged].map(firstGroup));
  return [...names].filter((name) => name !== undefined).filter((name) => !defined.has(name));
}
