// Galley's marks use the device's RGB and grey. PDF/A allows that only where the file says what they mean.
import { getDefaultSRGBProfile, type PDFDocument, type PDFObject, PDFRef } from "@cantoo/pdf-lib";
import { asDict, at, dictAt, dictsAt, ensureDict, listAt, nameAt, numberAt, put } from "./objects.ts";

const D65 = [0.9505, 1, 1.089];

/** Says that the objects after number `lastOld` draw in sRGB, unless the file's output intent is RGB already. */
export function calibrateMarks(document: PDFDocument, lastOld: number): void {
  const { context, catalog } = document;
  const intent = dictsAt(catalog, "OutputIntents").find((each) => nameAt(each, "S") === "GTS_PDFA1");
  const profile = dictAt(intent, "DestOutputProfile");
  if (numberAt(profile, "N") === 3) return;
  const isNew = (ref: PDFObject): boolean => ref instanceof PDFRef && ref.objectNumber > lastOld;
  const drawings = context
    .enumerateIndirectObjects()
    .flatMap(([ref]) => (isNew(ref) && dictAt(asDict(context, ref), "Resources")) || []);
  if (drawings.length === 0) return;

  const rgb = context.obj(["ICCBased", context.register(context.flateStream(getDefaultSRGBProfile(), { N: 3 }))]);
  const grey = context.obj(["CalGray", { WhitePoint: D65, Gamma: 2.2 }]);
  for (const resources of drawings) put(ensureDict(resources, "ColorSpace"), { DefaultRGB: rgb, DefaultGray: grey });
  // With no intent at all, a page must name the colours in which it blends what is transparent.
  for (const { node } of profile ? [] : document.getPages()) {
    const isMarked = listAt(node, "Annots").length > 0 || listAt(node, "Contents").some(isNew);
    if (isMarked && !at(dictAt(node, "Group"), "CS")) put(ensureDict(node, "Group"), { S: "Transparency", CS: rgb });
  }
}
