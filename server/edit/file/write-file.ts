// pdf-lib's writer keeps objects that nothing uses any more, and cannot encrypt under a file's own key.
import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { type PDFContext, type PDFDict, PDFHexString, type PDFObject, PDFRef, PDFStream } from "@cantoo/pdf-lib";
import type { Location } from "./cross-references.ts";
import { isSignatureValue, type Lock } from "./lock.ts";
import { asDict, put, walk } from "./objects.ts";
import type { ReadFile } from "./read-file.ts";
import { syntaxOf } from "./syntax.ts";

type Entry = [PDFRef, PDFObject];

const OBJECTS_PER_STREAM = 200;
const MANY_OBJECTS = 2000;

/** The objects that the document still uses. */
export function liveObjects(context: PDFContext): Entry[] {
  const { Root, Info } = context.trailerInfo;
  const used = walk([Root, Info], (ref) => context.lookup(ref));
  return context.enumerateIndirectObjects().filter(([ref]) => used.has(ref));
}

function runsOf(numbers: number[]): [first: number, count: number][] {
  const runs: [number, number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run && run[0] + run[1] === number) run[1]++;
    else runs.push([number, 1]);
  }
  return runs;
}

function fieldsOf(location: Location | undefined): [type: number, second: number, third: number] {
  if (location?.kind === "plain") return [1, location.offset, location.generation];
  return location?.kind === "packed" ? [2, location.container, location.index] : [0, 0, 65535];
}

class Output {
  readonly #context: PDFContext;
  readonly #lock: Lock | undefined;
  readonly #chunks: Uint8Array[] = [];
  readonly #locations = new Map<number, Location>([[0, { kind: "free" }]]);
  readonly #hash = createHash("md5");
  #length = 0;

  constructor(context: PDFContext, lock: Lock | undefined) {
    this.#context = context;
    this.#lock = lock;
  }

  add(chunk: string | Uint8Array): void {
    if (typeof chunk === "string") this.#hash.update(chunk);
    this.#chunks.push(typeof chunk === "string" ? Buffer.from(chunk, "latin1") : chunk);
    this.#length += chunk.length;
  }

  object([ref, object]: Entry, isInClear = false): void {
    const lock = isInClear ? undefined : this.#lock;
    const text = syntaxOf(this.#context, object, lock && ((bytes) => lock.turn("encrypt", ref, bytes)));
    const start = `${ref.objectNumber} ${ref.generationNumber} obj\n`;
    this.#locations.set(ref.objectNumber, { kind: "plain", offset: this.#length, generation: ref.generationNumber });
    if (object instanceof PDFStream) {
      const data = lock?.turn("encrypt", ref, object.getContents(), object.dict) ?? object.getContents();
      this.add(`${start}${text.slice(0, -2)}/Length ${data.length}>>\nstream\n`);
      this.add(data);
      this.add("\nendstream\nendobj\n");
    } else {
      this.add(`${start}${text}\nendobj\n`);
    }
  }

  pack(entries: Entry[]): void {
    const container = this.#context.nextRef();
    let [head, body] = ["", ""];
    for (const [index, [ref, object]] of entries.entries()) {
      this.#locations.set(ref.objectNumber, { kind: "packed", container: container.objectNumber, index });
      head += `${ref.objectNumber} ${body.length} `;
      body += `${syntaxOf(this.#context, object)}\n`;
    }
    const dict = { Type: "ObjStm", N: entries.length, First: head.length, Filter: "FlateDecode" };
    this.object([container, this.#context.stream(deflateSync(Buffer.from(head + body, "latin1")), dict)]);
  }

  #table(numbers: number[], trailer: PDFDict): void {
    this.add("xref\n");
    for (const [first, count] of runsOf(numbers)) {
      const rows = Array.from({ length: count }, (_, index) => {
        const [type, offset, generation] = fieldsOf(this.#locations.get(first + index));
        return `${`${offset}`.padStart(10, "0")} ${`${generation}`.padStart(5, "0")} ${type ? "n" : "f"} \n`;
      });
      this.add(`${first} ${count}\n${rows.join("")}`);
    }
    this.add(`trailer\n${syntaxOf(this.#context, trailer)}\n`);
  }

  #stream(numbers: number[], trailer: PDFDict, ref: PDFRef): void {
    const rows = Buffer.alloc(7 * numbers.length);
    for (const [index, number] of numbers.entries()) {
      const [type, second, third] = fieldsOf(this.#locations.get(number));
      rows.writeUInt16BE(third, rows.writeUInt32BE(second, rows.writeUInt8(type, 7 * index)));
    }
    const Index = runsOf(numbers).flat();
    const stream = this.#context.stream(deflateSync(rows), {
      Type: "XRef",
      W: [1, 4, 2],
      Index,
      Filter: "FlateDecode",
    });
    for (const [key, value] of trailer.entries()) stream.dict.set(key, value);
    this.object([ref, stream], true);
  }

  /** `previous` is where the cross-references start that this continues. */
  finish({ id, references }: ReadFile, asStream: boolean, previous?: number): Uint8Array {
    const context = this.#context;
    const { Root, Info } = context.trailerInfo;
    const lock = this.#lock?.dict;
    const kept = previous === undefined ? undefined : references.trailer.get(context.obj("Encrypt"));
    const Encrypt = kept ?? (lock && context.register(lock));
    if (lock && !kept && Encrypt instanceof PDFRef) this.object([Encrypt, lock], true);
    const [start, version] = [this.#length, this.#hash.copy().digest()];
    const ID = [id.length > 0 || lock ? id : version, version].map((half) => PDFHexString.fromBytes(half));
    const trailer = context.obj({ Root, Info, Encrypt, ID, Prev: previous });
    const own = asStream ? context.nextRef() : undefined;
    if (own) this.#locations.set(own.objectNumber, { kind: "plain", offset: start, generation: 0 });
    const numbers = [...this.#locations.keys()].sort((a, b) => a - b);
    put(trailer, { Size: (previous === undefined ? (numbers.at(-1) ?? 0) : context.largestObjectNumber) + 1 });
    if (own) this.#stream(numbers, trailer, own);
    else this.#table(numbers, trailer);
    this.add(`startxref\n${start}\n%%EOF\n`);
    const pdf = new Uint8Array(this.#length);
    let offset = 0;
    for (const chunk of this.#chunks) {
      pdf.set(chunk, offset);
      offset += chunk.length;
    }
    return pdf;
  }
}

/** A new file with only what is still used. Objects keep their numbers, by which annotations are known. */
export function writeWhole(file: ReadFile, lock: Lock | undefined): Uint8Array {
  const { context } = file.document;
  const output = new Output(context, lock);
  output.add(`%PDF-${context.header.getVersionString()}\n%\xe2\xe3\xcf\xd3\n`);
  const objects = liveObjects(context);
  // PDF/A-1 forbids object streams, so a file gets them only if it had them or has grown much.
  const { locations } = file.references;
  const hasGrown = objects.length > locations.size + MANY_OBJECTS && Number(context.header.getVersionString()) >= 1.5;
  const packs = hasGrown || [...locations.values()].some(({ kind }) => kind === "packed");
  const packed: Entry[] = [];
  for (const entry of objects) {
    const [ref, object] = entry;
    const standsAlone =
      object instanceof PDFStream ||
      ref.generationNumber > 0 ||
      ref === context.trailerInfo.Root ||
      isSignatureValue(asDict(context, object));
    if (packs && !standsAlone) packed.push(entry);
    else output.object(entry);
  }
  for (let index = 0; index < packed.length; index += OBJECTS_PER_STREAM) {
    output.pack(packed.slice(index, index + OBJECTS_PER_STREAM));
  }
  return output.finish(file, packs);
}

/** Remembers the objects as they are. The function returned adds those that have changed to the original bytes. */
export function prepareUpdate(file: ReadFile, original: Buffer): () => Uint8Array {
  const { context } = file.document;
  const dataOf = (object: PDFObject): unknown => object instanceof PDFStream && object.getContents();
  const before = new Map(
    context
      .enumerateIndirectObjects()
      .map(([ref, object]) => [ref, { text: syntaxOf(context, object), data: dataOf(object) }]),
  );
  return () => {
    const output = new Output(context, file.lock);
    output.add(original);
    output.add("\n");
    for (const [ref, object] of liveObjects(context)) {
      const was = before.get(ref);
      const isKnown = file.references.locations.has(ref.objectNumber);
      if (!isKnown || was?.text !== syntaxOf(context, object) || was.data !== dataOf(object))
        output.object([ref, object]);
    }
    return output.finish(file, file.references.isStream, file.references.start);
  };
}
