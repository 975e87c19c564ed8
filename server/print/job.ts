import type { Finding } from "../../shared/findings.ts";
import type { AppliedFormat } from "../../shared/format.ts";
import type { Sides, Size } from "../../shared/paper.ts";
import type { AssetSource } from "../fetch/asset.ts";
import type { Dressing } from "./page-api.ts";

/** The page settings that someone chose. What is absent is left to the document, then to the defaults. */
export interface PageChoice {
  paperMm?: Size | undefined;
  margins: Sides<string | undefined>;
  scale?: number | undefined;
  fitPages?: number | undefined;
}

/** An e-invoice's XML, to go inside the PDF. */
export interface EmbeddedInvoice {
  xml: string;
  /** The Factur-X profile, which also decides the attachment's name. */
  level: "EN 16931" | "XRECHNUNG";
}

/** The standards that the file must meet. An embedded invoice needs `pdfa`. */
export interface Conformance {
  pdfa: boolean;
  accessible: boolean;
  invoice?: EmbeddedInvoice | undefined;
}

export interface PrintJob extends PageChoice {
  conformance?: Conformance | undefined;
  html: string;
  allowsScripts: boolean;
  dressing: Dressing;
  /** The moment and the zone that the document's scripts see. */
  clock: { time: string; timeZone: string };
  loadAsset: AssetSource;
  /** A draft is only looked at, so it is not checked. */
  isDraft: boolean;
}

export interface Printed {
  pdf: Uint8Array;
  /** In points. */
  pageSizes: Size[];
  format: AppliedFormat;
  title: string;
  findings: Finding[];
  notes: string[];
}
