import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  type PDFObject,
  PDFRawStream,
  PDFRef,
} from "@cantoo/pdf-lib";
import type { Location } from "./cross-references.ts";
import { Cursor } from "./cursor.ts";
import { isSignatureValue, type Lock } from "./lock.ts";
import { decoded, isString, listAt, numberAt, put, rawAt, walk } from "./objects.ts";

const STRAY_DISTANCE = 1_000_000;

interface Container {
  cursor: Cursor;
  offsets: Map<number, number>;
}

function decrypted(object: PDFObject, ref: PDFRef, lock: Lock): PDFObject {
  if (isString(object)) return PDFHexString.fromBytes(lock.turn("decrypt", ref, object.asBytes()));
  if (object instanceof PDFArray) {
    for (const [index, item] of object.asArray().entries()) object.set(index, decrypted(item, ref, lock));
  } else if (object instanceof PDFDict) {
    const spared = isSignatureValue(object) && PDFName.Contents;
    for (const [key, value] of object.entries()) if (key !== spared) object.set(key, decrypted(value, ref, lock));
  } else if (object instanceof PDFRawStream) {
    const { dict } = object;
    decrypted(dict, ref, lock);
    object.contents = lock.turn("decrypt", ref, object.contents, dict);
    const [first, ...filters] = listAt(dict, "Filter");
    if (`${first}` === "/Crypt") {
      const parameters = listAt(dict, "DecodeParms").slice(1);
      put(dict, { Filter: filters, DecodeParms: parameters.length > 0 ? parameters : undefined });
    }
  }
  return object;
}

/** Brings a file's objects into a context, decrypted. */
export class ObjectSource {
  /** Set once the encryption dictionary, which is itself in the clear, has been read. */
  lock: Lock | undefined;
  readonly #context: PDFContext;
  readonly #cursor: Cursor;
  readonly #locations: Map<number, Location>;
  readonly #containers = new Map<number, Container>();

  constructor(pdf: Buffer, context: PDFContext, locations: Map<number, Location>) {
    this.#context = context;
    this.#cursor = new Cursor(pdf, context);
    this.#locations = locations;
  }

  /** Loads all that the roots lead to. A number that is referred to is never given out again, even if it is free. */
  loadFrom(roots: (PDFObject | undefined)[]): void {
    for (const { objectNumber } of walk(roots, (ref) => this.#resolve(ref))) this.reserve(objectNumber);
  }

  /** Keeps new objects above this number, unless it is a stray one that would push them past what readers take. */
  reserve(number: number): void {
    const { largestObjectNumber: largest } = this.#context;
    if (number > largest && number < largest + STRAY_DISTANCE) this.#context.largestObjectNumber = number;
  }

  #resolve(ref: PDFObject | undefined): PDFObject | undefined {
    if (!(ref instanceof PDFRef)) return ref;
    const object = this.#context.lookup(ref) ?? this.#read(ref);
    if (object) this.#context.assign(ref, object);
    return object;
  }

  #read(ref: PDFRef): PDFObject | undefined {
    const location = this.#locations.get(ref.objectNumber);
    if (location?.kind === "packed" && ref.generationNumber === 0) {
      const { cursor, offsets } = this.#container(location.container);
      const offset = offsets.get(ref.objectNumber);
      if (offset === undefined) throw new Error("Misplaced object");
      return cursor.seek(offset).parseObject();
    }
    if (location?.kind !== "plain" || location.generation !== ref.generationNumber) return undefined;
    const object = this.#cursor.seek(location.offset).indirect(ref, (length) => this.#resolve(length));
    return this.lock ? decrypted(object, ref, this.lock) : object;
  }

  #container(number: number): Container {
    const known = this.#containers.get(number);
    if (known) return known;
    const stream = this.#read(PDFRef.of(number));
    if (!(stream instanceof PDFRawStream)) throw new Error("Missing object stream");
    this.loadFrom(["N", "First", "Filter", "DecodeParms"].map((key) => rawAt(stream.dict, key)));
    const cursor = new Cursor(decoded(stream), this.#context);
    const first = numberAt(stream.dict, "First") ?? 0;
    const offsets = new Map<number, number>();
    for (let left = numberAt(stream.dict, "N") ?? 0; left > 0; left--)
      offsets.set(cursor.integer(), first + cursor.integer());
    this.#containers.set(number, { cursor, offsets });
    return { cursor, offsets };
  }
}
