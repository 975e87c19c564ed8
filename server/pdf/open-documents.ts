// Opens PDFs in PDFium. A stored one is read in parts, and stays open for the calls that follow.
import { createHmac, randomBytes } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { PDFDocument } from "@cantoo/pdf-lib";
import { type GalleyError, invalid } from "../../shared/errors.ts";
import { HEADER_REACH, headerOffset, type PdfSource, passwordError } from "./source.ts";
import { heap, pdfium, withMemory } from "./wasm.ts";

const WRONG_PASSWORD = 4;
const UNKNOWN_ENCRYPTION = 5;
const KEPT_DOCUMENTS = 4;
/** PDFium holds on to all that it has read of a document, so one that has read this much is opened afresh. */
const KEPT_BYTES = 32 * 2 ** 20;
const KEPT_MS = 30_000;

function openingError(password: string | undefined): GalleyError {
  const cause = pdfium.FPDF_GetLastError();
  if (cause === WRONG_PASSWORD) return passwordError(password);
  return cause === UNKNOWN_ENCRYPTION
    ? invalid("The PDF is locked with a certificate or rights management, not a password. Ask for an unlocked copy.")
    : invalid("The PDF is damaged and cannot be opened. Get a new copy of it.");
}

/** PDFDocEncoding from 0x80 to 0xa0, where it differs from Latin-1. */
const PDF_DOC_CHARACTERS = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u009f€";

/** Encryption before AES-256 takes a password in PDFDocEncoding, but PDFium converts it to Latin-1. */
function asPdfDoc(password: string): string {
  return password.normalize().replace(/[^ -\xff]/g, (character) => {
    const index = PDF_DOC_CHARACTERS.indexOf(character);
    return index < 0 ? character : String.fromCharCode(0x80 + index);
  });
}

/** Keyboards compose accents in different ways, and a PDF that needs no password opens whichever one is given. */
function unlock(load: (password: string) => number, password = ""): number {
  for (const spelling of new Set([
    password,
    password.normalize("NFKC"),
    password.normalize("NFD"),
    asPdfDoc(password),
    "",
  ])) {
    const document = load(spelling);
    if (document) return document;
    if (pdfium.FPDF_GetLastError() !== WRONG_PASSWORD) break;
  }
  throw openingError(password);
}

function withBytes<Result>(file: Uint8Array, use: (document: number) => Result, password?: string): Result {
  const pdf = file.subarray(Math.max(0, headerOffset(file)));
  return withMemory(pdf.length, (pointer) => {
    heap.HEAPU8.set(pdf, pointer);
    const document = unlock((spelling) => pdfium.FPDF_LoadMemDocument(pointer, pdf.length, spelling), password);
    try {
      return use(document);
    } finally {
      pdfium.FPDF_CloseDocument(document);
    }
  });
}

/** By the address of their FPDF_FILEACCESS, which PDFium hands back with each read. */
const files = new Map<number, OpenFile>();

const readBlock = heap.addFunction((access: number, position: number, target: number, length: number): number => {
  return Number(files.get(access)?.read(position, target >>> 0, length));
}, "iiiii");

class OpenFile {
  readonly document: number;
  /** The file is open only during a call, so that deleting it frees the disk at once. */
  descriptor: number;
  bytesRead = 0;
  readonly pageTexts = new Map<number, string>();
  form: PDFDocument | undefined;
  expiry: NodeJS.Timeout | undefined;
  readonly #access = heap.wasmExports.malloc(12);
  readonly #start: number;

  constructor(descriptor: number, password: string | undefined) {
    this.descriptor = descriptor;
    const head = Buffer.alloc(HEADER_REACH);
    readSync(descriptor, head, 0, head.length, 0);
    this.#start = Math.max(0, headerOffset(head));
    heap.HEAPU32.set([fstatSync(descriptor).size - this.#start, readBlock, this.#access], this.#access / 4);
    files.set(this.#access, this);
    try {
      this.document = unlock((spelling) => pdfium.FPDF_LoadCustomDocument(this.#access, spelling), password);
    } catch (error) {
      this.#release();
      throw error;
    }
    // Mending a broken index reads the whole file and keeps none of it.
    this.bytesRead = 0;
  }

  read(position: number, target: number, length: number): boolean {
    this.bytesRead += length;
    return readSync(this.descriptor, heap.HEAPU8.subarray(target), 0, length, this.#start + position) === length;
  }

  close(): void {
    clearTimeout(this.expiry);
    pdfium.FPDF_CloseDocument(this.document);
    this.#release();
  }

  #release(): void {
    files.delete(this.#access);
    heap.wasmExports.free(this.#access);
  }
}

function fileOf(document: number): OpenFile | undefined {
  return [...files.values()].find((candidate) => candidate.document === document);
}

/** The file's objects, for listing its fields. They are kept as long as the document stays open, and count as read. */
export function rememberedForm(document: number): {
  get(): PDFDocument | undefined;
  set(form: PDFDocument, size: number): void;
} {
  const file = fileOf(document);
  return {
    get: () => file?.form,
    set: (form, size) => {
      if (!file || file.form) return;
      file.form = form;
      file.bytesRead += size;
    },
  };
}

/** A page's text in the form that is searched. It is kept as long as the document stays open, and counts as read. */
export function rememberedText(document: number): {
  get(page: number): string | undefined;
  set(page: number, text: string): void;
} {
  const file = fileOf(document);
  return {
    get: (page) => file?.pageTexts.get(page),
    set: (page, text) => {
      if (!file || file.pageTexts.has(page)) return;
      file.pageTexts.set(page, text);
      file.bytesRead += text.length;
    },
  };
}

/** Least recently used first. One that is in use is not here. */
const kept = new Map<string, OpenFile>();
const keySecret = randomBytes(32);

function drop(key: string): void {
  kept.get(key)?.close();
  kept.delete(key);
}

function keep(key: string, file: OpenFile): void {
  drop(key);
  kept.set(key, file);
  file.expiry = setTimeout(drop, KEPT_MS, key).unref();
  if (file.bytesRead > KEPT_BYTES) drop(key);
  for (const oldest of [...kept.keys()].slice(0, -KEPT_DOCUMENTS)) drop(oldest);
}

function withDescriptor<Result>(path: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A stored PDF's document is shared with later calls, so `use` may change only one that was given as bytes. */
export function withDocument<Result>(pdf: PdfSource, use: (document: number) => Result, password?: string): Result {
  if (!("path" in pdf)) return withBytes(pdf, use, password);
  // The password is part of the key, so only a caller who has it finds the document open.
  const key = createHmac("sha256", keySecret)
    .update(JSON.stringify([pdf.path, password ?? ""]))
    .digest("hex");
  return withDescriptor(pdf.path, (descriptor) => {
    const file = kept.get(key) ?? new OpenFile(descriptor, password);
    kept.delete(key);
    clearTimeout(file.expiry);
    file.descriptor = descriptor;
    try {
      return use(file.document);
    } finally {
      keep(key, file);
    }
  });
}

/** Opens it afresh, for a use that changes the document or must see it unchanged. */
export function withOwnDocument<Result>(pdf: PdfSource, use: (document: number) => Result, password?: string): Result {
  if (!("path" in pdf)) return withBytes(pdf, use, password);
  return withDescriptor(pdf.path, (descriptor) => {
    const file = new OpenFile(descriptor, password);
    try {
      return use(file.document);
    } finally {
      file.close();
    }
  });
}
