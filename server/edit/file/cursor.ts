import {
  type PDFContext,
  type PDFDict,
  PDFNumber,
  type PDFObject,
  PDFObjectParser,
  PDFRawStream,
  type PDFRef,
} from "@cantoo/pdf-lib";
import { rawAt } from "./objects.ts";

/** Reads objects at given places. pdf-lib alone reads a file from top to bottom, and so takes stale objects for live. */
export class Cursor extends PDFObjectParser {
  readonly #data: Buffer;

  constructor(data: Buffer, context: PDFContext) {
    // The class of the byte stream is not exported.
    super(Reflect.get(PDFObjectParser.forBytes(data, context), "bytes"), context);
    this.#data = data;
  }

  seek(offset: number): this {
    this.bytes.moveTo(offset);
    return this;
  }

  /** Moves past the word, if it comes next. */
  take(word: string): boolean {
    this.skipWhitespaceAndComments();
    const start = this.bytes.offset();
    const isNext = this.#data.toString("latin1", start, start + word.length) === word;
    if (isNext) this.seek(start + word.length);
    return isNext;
  }

  integer(): number {
    this.skipWhitespaceAndComments();
    return this.parseRawInt();
  }

  dictionary(): PDFDict {
    this.skipWhitespaceAndComments();
    return this.parseDict();
  }

  /** The body of `12 0 obj`, whose number must be the expected one. A stream is a view of the file, not a copy. */
  indirect(expected: PDFRef | undefined, resolve: (length: PDFObject | undefined) => PDFObject | undefined): PDFObject {
    const [number] = [this.integer(), this.integer()];
    if (!this.take("obj") || (expected && number !== expected.objectNumber)) throw new Error("Misplaced object");
    const body = this.bytes.offset();
    if (!this.take("<<")) return this.parseObject();
    const dict = this.seek(body).dictionary();
    if (!this.take("stream")) return dict;
    let start = this.bytes.offset();
    while (this.#data[start] === 0x20) start++;
    if (this.#data[start] === 0x0d) start++;
    if (this.#data[start] === 0x0a) start++;
    const length = resolve(rawAt(dict, "Length"));
    const end = length instanceof PDFNumber ? start + length.asNumber() : -1;
    if (end < start || !this.seek(end).take("endstream")) throw new Error("Wrong stream length");
    return PDFRawStream.of(dict, this.#data.subarray(start, end));
  }
}
