import { type PDFContext, type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import { Cursor } from "./cursor.ts";
import { decoded, listAt, numberAt } from "./objects.ts";

export type Location =
  | { kind: "free" }
  | { kind: "plain"; offset: number; generation: number }
  | { kind: "packed"; container: number; index: number };

export interface CrossReferences {
  /** By object number, as the latest update has them. */
  locations: Map<number, Location>;
  trailer: PDFDict;
  /** Where the latest section starts, and whether it is a stream. */
  start: number;
  isStream: boolean;
}

type Entry = [number, Location];

const FREE: Location = { kind: "free" };

function readTable(cursor: Cursor): [PDFDict, Entry[]] {
  const entries: Entry[] = [];
  while (!cursor.take("trailer")) {
    const [first, count] = [cursor.integer(), cursor.integer()];
    for (let index = 0; index < count; index++) {
      const [offset, generation, isUsed] = [cursor.integer(), cursor.integer(), cursor.take("n")];
      if (!isUsed && !cursor.take("f")) throw new Error("Unreadable cross-reference");
      entries.push([first + index, isUsed && offset > 0 ? { kind: "plain", offset, generation } : FREE]);
    }
  }
  return [cursor.dictionary(), entries];
}

function readStream(cursor: Cursor): [PDFDict, Entry[]] {
  const stream = cursor.indirect(undefined, (length) => length);
  if (!(stream instanceof PDFRawStream)) throw new Error("No cross-references");
  const numbersAt = (key: string): number[] => listAt(stream.dict, key).map((item) => Number(`${item}`));
  const [widths, given, data] = [numbersAt("W"), numbersAt("Index"), decoded(stream)];
  const ranges = given.length > 0 ? given : [0, ...numbersAt("Size")];
  const entries: Entry[] = [];
  let position = 0;
  const field = (width: number): number => {
    let value = 0;
    for (let byte = 0; byte < width; byte++) value = value * 256 + data.readUInt8(position++);
    return value;
  };
  if (!widths[1]) throw new Error("Cross-references without offsets");
  for (let range = 0; range < ranges.length; range += 2) {
    const [first = 0, count = 0] = ranges.slice(range, range + 2);
    for (let index = 0; index < count; index++) {
      const [type, second = 0, third = 0] = widths.map(field);
      let location = FREE;
      if (type === 2) location = { kind: "packed", container: second, index: third };
      else if ((type === 1 || !widths[0]) && second > 0)
        location = { kind: "plain", offset: second, generation: third };
      entries.push([first + index, location]);
    }
  }
  return [stream.dict, entries];
}

/** Throws if the file's own account of its objects cannot be followed. */
export function readCrossReferences(pdf: Buffer, context: PDFContext): CrossReferences {
  const cursor = new Cursor(pdf, context);
  const start = cursor.seek(pdf.lastIndexOf("startxref") + "startxref".length).integer();
  const locations = new Map<number, Location>();
  const trailer = context.obj({});
  const sections = new Set([start]);
  for (const offset of sections) {
    const [dict, own] = cursor.seek(offset).take("xref") ? readTable(cursor) : readStream(cursor);
    // A hybrid file hides some objects from old readers by listing them as free.
    const hybrid = numberAt(dict, "XRefStm");
    const hidden = hybrid ? readStream(cursor.seek(hybrid))[1] : [];
    const entries = own.filter(([, location]) => location !== FREE).concat(hidden, own);
    for (const [number, location] of entries) if (!locations.has(number)) locations.set(number, location);
    for (const [key, value] of dict.entries()) if (!trailer.has(key)) trailer.set(key, value);
    const previous = numberAt(dict, "Prev");
    if (previous) sections.add(previous);
  }
  return { locations, trailer, start, isStream: !cursor.seek(start).take("xref") };
}
