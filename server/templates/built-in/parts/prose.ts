// Running text: blank lines part paragraphs, lines that start with "- " make a list, and **this** is bold.
import type { z } from "zod";
import { multiline } from "../../../invoice/fields.ts";

export interface Span {
  words: string;
  strong?: true;
  /** The id of the element that it links to. */
  anchor?: string;
}

export type Block = { spans: Span[] } | { items: Span[][] };

/** Gives the link that `[[name]]` stands for. */
export type Resolver = (name: string) => Span;

const BULLET = /^[-*•] +/;
const MARKUP = /(\*\*[^*\n]+\*\*|\[\[[^[\]\n]+\]\])/;

export function proseField(title: string): z.ZodType<string> {
  return multiline(title).describe('A blank line starts a paragraph, "- " a list item; **bold**');
}

function spansOf(text: string, resolve: Resolver | undefined): Span[] {
  // Splitting on a captured pattern puts the matches at the odd places.
  return text.split(MARKUP).flatMap((part, index): Span[] => {
    if (index % 2 === 0) return part ? [{ words: part }] : [];
    const inner = part.slice(2, -2);
    if (part.startsWith("*")) return spansOf(inner, resolve).map((span) => ({ ...span, strong: true }));
    return [resolve ? resolve(inner.trim()) : { words: part }];
  });
}

export function proseOf(text = "", resolve?: Resolver): Block[] {
  const runs: { isList: boolean; lines: string[] }[] = [];
  let run: (typeof runs)[number] | undefined;
  for (const line of text.split(/\r\n?|\n/).map((untrimmed) => untrimmed.trim())) {
    const isList = BULLET.test(line);
    if (!line || run?.isList !== isList) run = undefined;
    if (!line) continue;
    if (!run) {
      run = { isList, lines: [] };
      runs.push(run);
    }
    run.lines.push(line.replace(BULLET, ""));
  }
  return runs.map(({ isList, lines }) =>
    isList ? { items: lines.map((line) => spansOf(line, resolve)) } : { spans: spansOf(lines.join("\n"), resolve) },
  );
}
