// Collects a call's letterings, so that they are printed together and share their fonts.
import { PDFDocument, PDFObjectCopier, type PDFPage, PDFRawStream, type PDFRef } from "@cantoo/pdf-lib";
import { quote } from "../../shared/wording.ts";
import { codeOf } from "../check/missing-glyph.ts";
import { LETTERING_PIXELS_PER_POINT, type Lettering, type Setting } from "../print/page-api.ts";
import { mapGlyphsToText } from "../standards/glyphs.ts";
import { claimsOf } from "./file/claims.ts";
import { decoded } from "./file/objects.ts";
import type { Letter } from "./lettering-line.ts";

const POINTS_PER_PIXEL = 0.75;

interface Order {
  lettering: Lettering;
  ref: PDFRef;
  /** The index of the edit that asked for it. */
  edit: number;
}

export interface LetteringFault {
  edit: number;
  message: string;
  isIncidental: boolean;
}

function faultOf({ text, label }: Lettering, { missing: [character], fits, fontSize }: Setting): string | undefined {
  const subject = label ? `the text for ${label}` : `the text ${quote(text)}`;
  if (character) {
    return `${subject} has the character ${codeOf(character)}, which no font on this machine has. Leave it out, or install a font for it (\`galley setup\` lists what is lacking).`;
  }
  if (!fits) return `${subject} does not fit its box at ${Math.round(fontSize)} pt. Shorten it, or give it more room.`;
  return undefined;
}

function contentOf(page: PDFPage): Uint8Array {
  const stream = page.node.Contents();
  return stream instanceof PDFRawStream ? decoded(stream) : new Uint8Array();
}

export class TypeCase {
  readonly faults: LetteringFault[] = [];
  readonly #document: PDFDocument;
  readonly #letter: Letter;
  readonly #waiting = new Map<string, Order>();

  constructor(document: PDFDocument, letter: Letter) {
    this.#document = document;
    this.#letter = letter;
  }

  order(lettering: Lettering, edit: number): PDFRef {
    const { context } = this.#document;
    const key = JSON.stringify({ ...lettering, label: undefined });
    const known = this.#waiting.get(key);
    if (known) return known.ref;
    const ref = context.register(context.formXObject([], { BBox: [0, 0, lettering.width, lettering.height] }));
    if (lettering.text.trim()) this.#waiting.set(key, { lettering, ref, edit });
    return ref;
  }

  async measure(lettering: Lettering): Promise<Setting> {
    const { settings } = await this.#letter({ letterings: [lettering], prints: false });
    return settings[0] as Setting;
  }

  /** Fills in what was ordered since the last time. */
  async print(): Promise<void> {
    const orders = [...this.#waiting.values()];
    this.#waiting.clear();
    if (orders.length === 0) return;
    const { settings, pdf } = await this.#letter({ letterings: orders.map((order) => order.lettering), prints: true });
    const printed = await PDFDocument.load(pdf as Uint8Array, { updateMetadata: false, parseSpeed: Infinity });
    if (claimsOf(this.#document).length > 0) mapGlyphsToText(printed);
    const { context } = this.#document;
    const copier = PDFObjectCopier.for(printed.context, context);
    const pages = printed.getPages();
    const scale = 1 / (LETTERING_PIXELS_PER_POINT * POINTS_PER_PIXEL);
    for (const [index, { lettering, ref, edit }] of orders.entries()) {
      const [page, setting] = [pages[index], settings[index]];
      if (!page || !setting) throw new Error("A lettering did not print");
      const message = faultOf(lettering, setting);
      if (message) this.faults.push({ edit, message, isIncidental: lettering.isIncidental ?? false });
      const placing = `${scale.toFixed(6)} 0 0 ${scale.toFixed(6)} 0 ${(lettering.height - page.getHeight() * scale).toFixed(3)} cm\n`;
      const resources = page.node.Resources();
      const form = context.flateStream(Buffer.concat([Buffer.from(placing), contentOf(page)]), {
        Type: "XObject",
        Subtype: "Form",
        BBox: [0, 0, lettering.width, lettering.height],
        Resources: resources ? copier.copy(resources) : {},
      });
      context.assign(ref, form);
    }
  }
}
