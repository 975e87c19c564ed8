// The stored form of a document. A change here needs a migration once it has been released.
import type { Totals } from "../../shared/data.ts";
import type { Finding } from "../../shared/findings.ts";
import type { AppliedFormat, Style } from "../../shared/format.ts";
import type { Place } from "../../shared/operations.ts";
import type { NamedPaper, Side } from "../../shared/paper.ts";
import type { EInvoiceKind } from "../../shared/standards.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import type { RevisionHead } from "../../storage/document-records.ts";
import type { Asset } from "../fetch/asset.ts";
import type { PdfTraits } from "../pdf/examine.ts";
import type { Clock, DataFacts, EInvoiceFiles } from "../templates/template.ts";

export type Author = "agent" | "person";

export interface Stored {
  blob: string;
}

export interface Source extends Stored {
  type: "html" | "markdown";
}

/** Everything that callers choose, flat: each field is inherited, merged and undone on its own. */
export interface Choices extends Style, Partial<Record<`margins.${Side}`, string>> {
  source?: Source;
  /** The template as it was when the document took it. */
  template?: Stored;
  /** With data, the source is a Handlebars template. */
  data?: Stored;
  header_html?: Stored;
  footer_html?: Stored;
  filename?: string;
  title?: string;
  language?: string;
  watermark?: string;
  toc?: boolean;
  bookmarks?: boolean;
  e_invoice?: EInvoiceKind;
  pdfa?: boolean;
  accessible?: boolean;
  paper?: NamedPaper | { width: string; height: string };
  scale?: number;
  fit_pages?: number;
}

export type Field = keyof Choices;

/** Null unsets a field. */
export type Patch = { [Name in Field]?: Choices[Name] | null };

/** What the source and the data became. The texts are blobs. */
export interface Composition {
  html: string;
  header?: string | undefined;
  footer?: string | undefined;
  /** The blocks that it used beyond its template's. */
  components?: string | undefined;
  totals?: Totals | undefined;
  facts?: DataFacts | undefined;
  eInvoice?: EInvoiceFiles | undefined;
}

/** All that is needed to print the same pages again, at any time and on any machine. */
export interface Recipe {
  choices: Choices;
  composition: Composition;
  assets: Record<string, Asset<string>>;
  clock: Clock;
}

/** What a field was before a change: the value chosen, and how it was printed. */
export interface Before {
  value: Patch[Field];
  shown: string | undefined;
}

export type Changes = Partial<Record<Field, Before>>;

/** Data is merged by path rather than as one field, so its changes are recorded apart. */
export interface DataRecord {
  /** The data without the person's changes: what the agent believes it to be. */
  agents: Stored;
  /** In words: what differs from the previous revision, and from the agent's data. */
  changes: string[];
  adjustments: string[];
}

/** What `edit_pdf` has done to the pages that were printed or opened. */
export interface EditRecord {
  /** The pages before any edit, and what was found on them. */
  base: Stored & { findings: Finding[]; needsPassword?: boolean | undefined };
  /** A blob with every `Edit`, in order. */
  list: string;
  /** In words: the last edits that are in effect. */
  latest: string[];
  /** The edits that found no place on these pages. Each is tried again on the next. */
  lost: { id: string; reason: string }[];
  lossNotes: string[];
}

export interface Revision extends RevisionHead {
  author: Author;
  /** Absent for a PDF that was opened rather than rendered. */
  recipe?: Recipe | undefined;
  edits?: EditRecord | undefined;
  /** Set if `edit_pdf` made this revision: what it did, and where. */
  edited?: { changes: string[]; focus?: Place | undefined; movesPages: boolean } | undefined;
  traits?: PdfTraits | undefined;
  /** The fields that differ from the previous revision. */
  changes: Changes;
  /** The fields that the person has set, with what the agent had there. */
  adjusted: Changes;
  data?: DataRecord | undefined;
  templateId?: string | undefined;
  totals?: Totals | undefined;
  /** The blob with the PDF. */
  pdf: string;
  pageSizes: PageSizes;
  format: AppliedFormat;
  findings: Finding[];
  notes: string[];
  durationMs: number;
}

export interface Rendered extends Revision {
  recipe: Recipe;
}
