// Both standards forbid the box that stands for a missing glyph. PDF/UA also wants a character for every glyph.
import { type PDFContext, type PDFDict, type PDFDocument, PDFHexString, PDFStream, PDFString } from "@cantoo/pdf-lib";
import { invalid } from "../../shared/errors.ts";
import { causeOf, nameOfCharacter } from "../check/missing-glyph.ts";
import { asDict, at, decoded, nameAt, put } from "../edit/file/objects.ts";
import { type Drawing, drawingsOf, resourceOf, STRINGS } from "./drawings.ts";

const REPLACEMENT = "\uFFFD";
/** For one of several glyphs whose text is stated for all of them together. */
const ZERO_WIDTH_SPACE = "\u200B";
const NOT_A_CHARACTER = /^(?:....)*?(?:0000|FEFF|FFFE)/i;
const MAPPINGS_PER_BLOCK = 100;
const MAX_NAMED = 10;

function stringOf(written: string): PDFString | PDFHexString {
  return (written.startsWith("<") ? PDFHexString : PDFString).of(written.slice(1, -1));
}

function codeBytesOf(font: PDFDict): number {
  return nameAt(font, "Subtype") === "Type0" ? 2 : 1;
}

function codesIn(operands: string, width: number): number[] {
  return (operands.match(STRINGS) ?? []).flatMap((written) => {
    const bytes = Buffer.from(stringOf(written).asBytes());
    return Array.from({ length: bytes.length / width }, (_, index) => bytes.readUIntBE(index * width, width));
  });
}

/** Each code's text, as UTF-16 in hexadecimal. */
function readMappings(font: PDFDict): Map<number, string> {
  const stream = at(font, "ToUnicode");
  const source = stream instanceof PDFStream ? decoded(stream).toString("latin1") : "";
  const mappings = new Map<number, string>();
  for (const [, block = ""] of source.matchAll(/beginbf(?:char|range)([\s\S]*?)endbf/g)) {
    for (const [, from = "", to = from, text = ""] of block.matchAll(/<(\w+)> (?:<(\w+)> )?<(\w+)>/g)) {
      const [first, last] = [Number.parseInt(from, 16), Number.parseInt(to, 16)];
      for (let code = first; code <= last; code++)
        mappings.set(code, (BigInt(`0x${text}`) + BigInt(code - first)).toString(16).padStart(text.length, "0"));
    }
  }
  return mappings;
}

function writeMappings(font: PDFDict, mappings: Map<number, string>): void {
  const digits = 2 * codeBytesOf(font);
  const lines = [...mappings].map(([code, text]) => `<${code.toString(16).padStart(digits, "0")}> <${text}>`);
  const blocks = Array.from({ length: Math.ceil(lines.length / MAPPINGS_PER_BLOCK) }, (_, index) => {
    const block = lines.slice(index * MAPPINGS_PER_BLOCK, (index + 1) * MAPPINGS_PER_BLOCK);
    return `${block.length} beginbfchar\n${block.join("\n")}\nendbfchar`;
  });
  const source = [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    `1 begincodespacerange <${"0".repeat(digits)}> <${"F".repeat(digits)}> endcodespacerange`,
    ...blocks,
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ];
  put(font, { ToUnicode: font.context.register(font.context.flateStream(source.join("\n"))) });
}

/** The glyphs that a document draws. */
export class Glyphs {
  readonly #context: PDFContext;
  /** For each font and code, the best text that the pages state for it. */
  readonly #used = new Map<PDFDict, Map<number, string>>();
  /** The first page of each text that prints as a box. The text is empty where the page does not state it. */
  readonly #missing = new Map<string, number>();

  constructor(context: PDFContext) {
    this.#context = context;
  }

  read(drawing: Drawing, page: number): void {
    let font: PDFDict | undefined;
    let cluster: { text: string; codes: number[] } | undefined;
    for (const { operator, operands } of drawing.operations) {
      if (operator === "Tf") font = asDict(this.#context, resourceOf(drawing, "Font", operands));
      else if (operator === "BDC" && operands.includes("/ActualText"))
        cluster = { text: stringOf(operands.match(STRINGS)?.at(-1) ?? "()").decodeText(), codes: [] };
      else if (operator === "EMC" && cluster && font) {
        const text = cluster.codes.length === 1 ? cluster.text : ZERO_WIDTH_SPACE;
        for (const code of cluster.codes) this.#note(font, code, text, page, cluster.text);
        cluster = undefined;
      } else if ((operator === "Tj" || operator === "TJ") && font) {
        for (const code of codesIn(operands, codeBytesOf(font))) {
          if (cluster) cluster.codes.push(code);
          else this.#note(font, code, REPLACEMENT, page, "");
        }
      }
    }
  }

  #note(font: PDFDict, code: number, text: string, page: number, stated: string): void {
    if (code === 0 && !this.#missing.has(stated)) this.#missing.set(stated, page);
    const codes = this.#used.get(font) ?? new Map<number, string>();
    this.#used.set(font, codes);
    const known = codes.get(code);
    if (!known || known === REPLACEMENT) codes.set(code, text);
  }

  /** The first page that prints a box. */
  get firstBox(): number | undefined {
    return [...this.#missing.values()][0];
  }

  /** The PDF seldom says which character a box stands for, so those `seen` in the document are named. */
  problems(seen: string[]): string[] {
    if (!this.firstBox) return [];
    const characters = [...new Set(seen.length > 0 ? seen : [...this.#missing.keys()].join(""))];
    const more = characters.length - MAX_NAMED;
    const names = characters.slice(0, MAX_NAMED).map(nameOfCharacter).join(", ") || "a character";
    const fixes = new Set((characters.length > 0 ? characters : [""]).map((character) => causeOf(character).fix));
    return [
      `No font has ${names}${more > 0 ? ` and ${more} more` : ""}, so a box prints on page ${this.firstBox}. ${[...fixes].join(" ")}`,
    ];
  }

  /** Chromium maps only the glyphs that have a character of their own, so not ligatures or joined forms. */
  mapToText(): void {
    for (const [font, codes] of this.#used) {
      const mappings = readMappings(font);
      const isMapped = (code: number): boolean => !NOT_A_CHARACTER.test(mappings.get(code) ?? "0000");
      if ([...codes.keys()].every(isMapped)) continue;
      const textOf = (code: number, stated: string): string => {
        const text = stated.replace(/[\0\uFEFF\uFFFE]/g, "") || ZERO_WIDTH_SPACE;
        return (isMapped(code) && mappings.get(code)) || Buffer.from(text, "utf16le").swap16().toString("hex");
      };
      writeMappings(font, new Map([...codes].map(([code, stated]) => [code, textOf(code, stated)])));
    }
  }
}

/** Readies letters that Chromium printed for a file that meets a standard. */
export function mapGlyphsToText(letters: PDFDocument): void {
  const glyphs = new Glyphs(letters.context);
  for (const [drawing, page] of drawingsOf(letters)) glyphs.read(drawing, page);
  if (glyphs.firstBox)
    throw invalid("The text has a character that no font on this machine has. Leave it out, or install a font for it.");
  glyphs.mapToText();
}
