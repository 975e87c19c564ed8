import { type PDFDocument, PDFHexString } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import { asDict, drop, put } from "../file/objects.ts";
import { readXmp, withoutProperties, writeXmp } from "../file/xmp.ts";

const DUBLIN_CORE = "http://purl.org/dc/elements/1.1/";
const ADOBE_PDF = "http://ns.adobe.com/pdf/1.3/";

const inDefaultLanguage = (text: string): string => `<rdf:Alt><rdf:li xml:lang="x-default">${text}</rdf:li></rdf:Alt>`;

/** Each field's key in the Info dictionary, its Dublin Core name, and how it is written in XMP. */
const FIELDS = [
  ["title", "Title", "title", (text: string) => `<dc:title>${inDefaultLanguage(text)}</dc:title>`],
  [
    "author",
    "Author",
    "creator",
    (text: string) => `<dc:creator><rdf:Seq><rdf:li>${text}</rdf:li></rdf:Seq></dc:creator>`,
  ],
  [
    "subject",
    "Subject",
    "description",
    (text: string) => `<dc:description>${inDefaultLanguage(text)}</dc:description>`,
  ],
  ["keywords", "Keywords", "subject", (text: string) => `<pdf:Keywords>${text}</pdf:Keywords>`],
] as const;

function withDescription(xmp: string, properties: string): string {
  if (!properties) return xmp;
  const about = /\srdf:about\s*=\s*(?:"[^"]*"|'[^']*')/.exec(xmp)?.[0] ?? ' rdf:about=""';
  const description = `<rdf:Description${about} xmlns:dc="${DUBLIN_CORE}" xmlns:pdf="${ADOBE_PDF}">${properties}</rdf:Description>`;
  return xmp.replace("</rdf:RDF>", (end) => `${description}\n${end}`);
}

/** Returns the description. */
export function setMetadata(document: PDFDocument, operation: OperationOf<"metadata">): string {
  const given = FIELDS.filter(([field]) => operation[field] !== undefined);
  if (given.length === 0) throw invalid("Give a title, author, subject or keywords. An empty string removes one.");
  const { context, catalog } = document;
  if (!asDict(context, context.trailerInfo.Info)) context.trailerInfo.Info = context.register(context.obj({}));
  let xmp = readXmp(document);
  let properties = "";
  for (const [field, key, dublinCore, asXmp] of given) {
    const text = (operation[field] ?? "").replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ").trim();
    put(asDict(context, context.trailerInfo.Info), { [key]: text ? PDFHexString.fromText(text) : undefined });
    if (field === "keywords") drop(asDict(context, context.trailerInfo.Info), "AAPL:Keywords");
    xmp = withoutProperties(xmp, /purl\.org\/dc\/elements/, dublinCore);
    xmp = withoutProperties(xmp, /ns\.adobe\.com\/(?:pdfx?|xap)\//, key);
    if (text) properties += asXmp(text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`));
  }
  // XMP that cannot be brought into line would keep the old values.
  if (xmp.includes("</rdf:RDF>")) writeXmp(document, withDescription(xmp, properties));
  else drop(catalog, "Metadata");
  return given.map(([field]) => `${operation[field]?.trim() ? "set" : "removed"} the ${field}`).join(", ");
}
