// What PDF/A forbids and Chromium may write. The rest of its output conforms as it is.
import { isUtf8 } from "node:buffer";
import {
  PDFArray,
  type PDFContext,
  PDFDict,
  type PDFDocument,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFStream,
} from "@cantoo/pdf-lib";
import { asDict, bytesAt, decoded, dictAt, drop, isString, listAt, numberAt, put, walk } from "../edit/file/objects.ts";
import { type Drawing, STRINGS } from "./drawings.ts";
import { MAX_NAME_BYTES, shortName } from "./short-name.ts";

const PAGE_POINTS = { least: 3, most: 14_400 };
const MAX_NESTING = 28;
const MAX_INTEGER = 2 ** 31 - 1;
const LEAST_REAL = 1.175e-38;
const MAX_STRING_BYTES = 32_767;
/** At two bytes each, in a string of the greatest length. */
const KEPT_CHARACTERS = 16_000;
const NOT_NUMBERS = new RegExp(`${STRINGS.source}|/[\\w-]+`, "g");
const OUT_OF_RANGE = /(?<![\d.])\d{10,}(?![\d.])|(?<![1-9])\.0{37}/g;

export function pageSizeProblems(document: PDFDocument): string[] {
  const index = document
    .getPages()
    .findIndex((page) =>
      Object.values(page.getSize()).some((side) => side < PAGE_POINTS.least || side > PAGE_POINTS.most),
    );
  return index < 0 ? [] : [`Page ${index + 1} must be between 1.1 mm and 5080 mm each way. Choose another paper size.`];
}

export function drawingProblems({ operations }: Drawing, page: number): string[] {
  let depth = 0;
  for (const { operator, operands } of operations) {
    depth += operator === "q" ? 1 : operator === "Q" ? -1 : 0;
    if (depth > MAX_NESTING) return [`Page ${page} nests clips and transforms too deeply. Flatten its drawing.`];
    const extremes = operands.length < 10 ? null : operands.replace(NOT_NUMBERS, "").match(OUT_OF_RANGE);
    if (extremes?.some((number) => Number(number) > MAX_INTEGER || number.startsWith(".")))
      return [`Page ${page} draws something at an extreme size or distance. Remove its transform or its offset.`];
  }
  return [];
}

function isUsableProfile(profile: Buffer): boolean {
  return (profile[8] ?? 5) < 5 && /^(prtr|mntr|scnr|spac)(RGB |GRAY)/.test(profile.toString("latin1", 12, 20));
}

function withinLimits(context: PDFContext, object: PDFObject): PDFObject {
  if (object instanceof PDFName) {
    const bytes = object.asBytes();
    return bytes.length > MAX_NAME_BYTES || !isUtf8(bytes) ? PDFName.of(shortName(object.decodeText())) : object;
  }
  if (object instanceof PDFNumber && Math.abs(object.asNumber()) > MAX_INTEGER)
    return PDFNumber.of(Math.sign(object.asNumber()) * MAX_INTEGER);
  if (object instanceof PDFNumber && Math.abs(object.asNumber()) < LEAST_REAL) return PDFNumber.of(0);
  if (isString(object) && object.sizeInBytes() > MAX_STRING_BYTES && object.asBytes().length > MAX_STRING_BYTES)
    return PDFHexString.fromText(object.decodeText().slice(0, KEPT_CHARACTERS).toWellFormed());
  if (object instanceof PDFArray && object.get(0) === PDFName.of("ICCBased")) {
    const profile = context.lookup(object.get(1), PDFStream);
    if (!isUsableProfile(decoded(profile)))
      return PDFName.of(numberAt(profile.dict, "N") === 1 ? "DeviceGray" : "DeviceRGB");
  }
  return object;
}

/** Half of an address leads nowhere, so the link goes and its text stays. */
export function dropOverlongLinks(document: PDFDocument): void {
  const fits = (link: PDFObject): boolean =>
    bytesAt(dictAt(asDict(document.context, link), "A"), "URI").length <= MAX_STRING_BYTES;
  for (const { node } of document.getPages()) {
    const links = listAt(node, "Annots");
    if (!links.every(fits)) put(node, { Annots: links.filter(fits) });
  }
}

export function keepWithinLimits({ context }: PDFDocument): void {
  const mend = (object: PDFObject): void => {
    if (object instanceof PDFArray)
      for (const [index, item] of object.asArray().entries()) object.set(index, withinLimits(context, item));
    if (!(object instanceof PDFDict)) return;
    drop(object, "Interpolate");
    for (const [key, value] of object.entries()) {
      const name = withinLimits(context, key) as PDFName;
      if (name !== key) object.delete(key);
      object.set(name, withinLimits(context, value));
    }
  };
  walk([context.trailerInfo.Root, context.trailerInfo.Info], (ref) => context.lookup(ref), mend);
}
