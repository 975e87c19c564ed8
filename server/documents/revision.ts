// The stored form of a document. A change here needs a migration once it has been released.
import type { Finding } from "../../shared/findings.ts";
import type { AppliedFormat, Style } from "../../shared/format.ts";
import type { NamedPaper, Side } from "../../shared/paper.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import type { RevisionHead } from "../../storage/document-records.ts";
import type { Asset } from "../fetch/asset.ts";

export type Author = "agent" | "person";

export interface Source {
  type: "html" | "markdown";
  blob: string;
}

/** Everything that callers choose, flat: each field is inherited, merged and undone on its own. */
export interface Choices extends Style, Partial<Record<`margins.${Side}`, string>> {
  source?: Source;
  header_html?: { blob: string };
  footer_html?: { blob: string };
  filename?: string;
  title?: string;
  language?: string;
  watermark?: string;
  toc?: boolean;
  bookmarks?: boolean;
  paper?: NamedPaper | { width: string; height: string };
  scale?: number;
  fit_pages?: number;
}

export type Field = keyof Choices;

/** Null unsets a field. */
export type Patch = { [Name in Field]?: Choices[Name] | null };

/** All that is needed to print the same pages again, at any time and on any machine. */
export interface Recipe {
  choices: Choices;
  /** The blob with the HTML that the source became. */
  html: string;
  assets: Record<string, Asset<string>>;
  clock: { time: string; timeZone: string };
}

/** What a field was before a change: the value chosen, and how it was printed. */
export interface Before {
  value: Patch[Field];
  shown: string | undefined;
}

export type Changes = Partial<Record<Field, Before>>;

export interface Revision extends RevisionHead {
  author: Author;
  recipe: Recipe;
  /** The fields that differ from the previous revision. */
  changes: Changes;
  /** The fields that the person has set, with what the agent had there. */
  adjusted: Changes;
  /** The blob with the PDF. */
  pdf: string;
  pageSizes: PageSizes;
  format: AppliedFormat;
  findings: Finding[];
  notes: string[];
  durationMs: number;
}
