import type { Data, DataSchema, Totals } from "../../shared/data.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { EInvoiceKind } from "../../shared/standards.ts";
import type { Invoice } from "../e-invoice/model.ts";

/** The moment that "today" means, and the zone that it is read in. */
export interface Clock {
  time: string;
  timeZone: string;
}

/** A template with all that it refers to. A document keeps this, so later changes to the template never reach it. */
export interface FrozenTemplate {
  /** A built-in's id is its slug, such as "invoice". */
  id: string;
  name: string;
  version: number;
  html: string;
  header?: string | undefined;
  footer?: string | undefined;
  /** The HTML of every block that it uses, directly or not, by the name that it is referred to by. */
  components: Record<string, string>;
  format: FormatChange;
  schema: DataSchema;
  /** The built-in whose validation and arithmetic its data goes through. A copy of a built-in keeps it. */
  kind?: string | undefined;
}

/** What a document is found by, beside its file name. */
export interface DataFacts {
  customer?: string | undefined;
  /** YYYY-MM-DD. */
  date?: string | undefined;
}

/** Data that has been checked and worked out. */
export interface PreparedData {
  /** What the template sees: the data, and all that was worked out from it. */
  context: Data;
  totals?: Totals | undefined;
  facts: DataFacts;
  /** If an e-invoice was asked for. */
  invoice?: Invoice | undefined;
}

/** An e-invoice's XML, of which a draft has none. */
export interface EInvoiceFiles {
  /** What goes inside the PDF. */
  embedded?: string | undefined;
  /** What is sent by itself. */
  file?: string | undefined;
  /** The account that it asks payment to. */
  iban?: string | undefined;
  notes: string[];
}

/** A template that comes with Galley. */
export interface BuiltIn {
  id: string;
  name: string;
  description: string;
  html: string;
  /** The blocks that it shares with other built-ins. */
  components: Record<string, string>;
  schema: DataSchema;
  sampleData: Data;
  /** Pure. Throws a GalleyError that names each field at fault, as `data.lines.0.quantity`. */
  prepare(data: Data, clock: Clock, eInvoice?: EInvoiceKind): PreparedData;
}

export interface FillRequest {
  body: string;
  bodyType: "html" | "markdown";
  header?: string | undefined;
  footer?: string | undefined;
  components: Record<string, string>;
  kind?: string | undefined;
  data: Data;
  clock: Clock;
  eInvoice?: EInvoiceKind | undefined;
}

/** The body is HTML, also where it was Markdown. */
export interface Filled extends Omit<PreparedData, "context" | "invoice"> {
  eInvoice?: EInvoiceFiles | undefined;
  body: string;
  header?: string | undefined;
  footer?: string | undefined;
}
