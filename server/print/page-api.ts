// What the code in page/ offers. It runs in Chromium, so only these plain types cross between the two.
import type { Sides } from "../../shared/paper.ts";

/** Marks the style element that Galley puts ahead of the document's own. */
export const OWN_STYLE_ATTRIBUTE = "data-galley";

export interface AuthorPage {
  /** The `size` of the document's plain `@page` rule. */
  size?: string | undefined;
  /** Millimetres, or a share of the sheet. */
  margins: Sides<number | { percent: number } | undefined>;
}

export interface DocumentFacts {
  title: string;
  page: AuthorPage;
}

export interface PageApi {
  /** Readies a loaded document for print. `stylesheets` has the text of the sheets that the page may not read. */
  prepare(input: { fallbackTitle: string; stylesheets: Record<string, string> }): DocumentFacts;
  /** Replaces Galley's own page rules. */
  setPageRules(rules: string): void;
  /** Lays the document out, which starts every request that it needs. Gives its height in CSS pixels. */
  layOut(): number;
  /** Waits for fonts and images whose bytes have arrived. */
  decode(): Promise<void>;
  /** Waits for a painted frame, then ends every CSS animation. Needs scripts on. */
  paint(): Promise<void>;
  announcePrint(): void;
}
