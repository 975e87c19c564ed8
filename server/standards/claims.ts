// The metadata by which a file says what it conforms to, and the invoice that it says it carries.
import {
  AFRelationship,
  buildFacturXDescription,
  buildPDFAMetadata,
  FACTUR_X_EXTENSION_SCHEMA,
  type PDFDocument,
} from "@cantoo/pdf-lib";
import { withoutProperties, writeXmp } from "../edit/file/xmp.ts";
import type { Conformance, EmbeddedInvoice } from "../print/job.ts";

const ATTACHMENTS = {
  "EN 16931": { fileName: "factur-x.xml", version: "1.0" },
  XRECHNUNG: { fileName: "xrechnung.xml", version: "3.0" },
} as const;

const UA_NAMESPACE = "http://www.aiim.org/pdfua/ns/id/";
const UA_CLAIM = `<rdf:Description rdf:about="" xmlns:pdfuaid="${UA_NAMESPACE}"><pdfuaid:part>1</pdfuaid:part></rdf:Description>`;
const UA_SCHEMA = `<rdf:li rdf:parseType="Resource">
<pdfaSchema:schema>PDF/UA identification schema</pdfaSchema:schema>
<pdfaSchema:namespaceURI>${UA_NAMESPACE}</pdfaSchema:namespaceURI>
<pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>
<pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType="Resource">
<pdfaProperty:name>part</pdfaProperty:name>
<pdfaProperty:valueType>Integer</pdfaProperty:valueType>
<pdfaProperty:category>internal</pdfaProperty:category>
<pdfaProperty:description>The part of ISO 14289 that the file conforms to</pdfaProperty:description>
</rdf:li></rdf:Seq></pdfaSchema:property></rdf:li>`;

/** PDF/A wants every other schema declared, and XMP allows only one list of them. */
function schemasOf({ accessible, invoice }: Conformance): string {
  return FACTUR_X_EXTENSION_SCHEMA.replace(
    /(?<=<rdf:Bag>).*(?=<\/rdf:Bag>)/,
    (facturX) => `${invoice ? facturX : ""}${accessible ? UA_SCHEMA : ""}`,
  );
}

function invoiceClaim({ level }: EmbeddedInvoice): string {
  return buildFacturXDescription({ ...ATTACHMENTS[level], documentType: "INVOICE", conformanceLevel: level });
}

async function attachInvoice(document: PDFDocument, { xml, level }: EmbeddedInvoice): Promise<void> {
  const date = document.getCreationDate() ?? new Date();
  await document.attach(Buffer.from(xml), ATTACHMENTS[level].fileName, {
    mimeType: "text/xml",
    description: "The invoice as XML",
    afRelationship: AFRelationship.Alternative,
    creationDate: date,
    modificationDate: date,
  });
}

/** pdf-lib writes XMP only for PDF/A, so that claim is taken out again. */
function plainXmp(document: PDFDocument, extensions: string[]): string {
  const xmp = buildPDFAMetadata({ conformance: { part: 3, level: "B" }, title: document.getTitle() ?? "", extensions });
  return withoutProperties(xmp, /pdfa\/ns\/id/);
}

export async function makeClaims(document: PDFDocument, conformance: Conformance): Promise<void> {
  const { pdfa, accessible, invoice } = conformance;
  const title = document.getTitle() ?? "";
  // XML has no way to write these.
  document.setTitle(title.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ""), { showInWindowTitleBar: accessible });
  const claims = [...(accessible ? [UA_CLAIM] : []), ...(invoice ? [invoiceClaim(invoice)] : [])];
  if (pdfa) document.convertToPDFA({ extensions: claims.length > 0 ? [...claims, schemasOf(conformance)] : [] });
  else writeXmp(document, plainXmp(document, claims));
  if (invoice) await attachInvoice(document, invoice);
}
