import { z } from "zod";
import { totalsSchema } from "./data.ts";
import { findingSchema } from "./findings.ts";
import { type AppliedFormat, appliedFormatSchema } from "./format.ts";
import { SIDES } from "./paper.ts";
import { receivedInvoiceSchema } from "./received-invoice.ts";

export const summarySchema = z.object({
  document_id: z.string(),
  revision: z.int(),
  filename: z.string(),
  url: z.string().describe("This revision's PDF: read-only, safe to forward"),
  expires_at: z.string().describe("When the links expire; the document is kept"),
  view_url: z.string().optional().describe("Private: lets its holder see and adjust this document in a browser"),
  page_count: z.int(),
  size_bytes: z.int(),
  duration_ms: z.int(),
  format: appliedFormatSchema,
  findings: z.array(findingSchema),
  adjustments: z.array(z.string()).describe("What the person changed that is still in effect"),
  notes: z.array(z.string()),
  edits: z.array(z.string()).optional().describe("The last edits that are in effect"),
  imported: z.boolean().optional().describe("Not rendered by Galley, so only edit_pdf changes it"),
  needs_password: z.boolean().optional(),
  signed: z.boolean().optional().describe("It has a digital signature"),
  field_count: z.int().optional(),
  standards: z.array(z.string()).optional(),
  xml_url: z.string().optional(),
  received_invoice: receivedInvoiceSchema.optional(),
  template_id: z.string().optional(),
  has_data: z.boolean().optional(),
  totals: totalsSchema.optional(),
  number: z.string().optional().describe('"auto" until the document is finalized'),
  finalized_at: z.string().optional().describe("From then on it cannot be changed or deleted"),
});

export type Summary = z.infer<typeof summarySchema>;

/** Some hosts give the view only a result's text. The id opens that text, ahead of anything a caller wrote. */
export function documentIdInText(text: string): string | undefined {
  return /^document_id: (doc_\w+)/.exec(text)?.[1];
}

export function describeFormat({ preset, width, height, margins, scale }: AppliedFormat): string {
  const sides = SIDES.map((side) => margins[side]);
  const marginText =
    new Set(sides).size === 1 ? margins.top : SIDES.map((side) => `${side} ${margins[side]}`).join(", ");
  return `${preset === "custom" ? `${width} × ${height}` : preset}; margins ${marginText}; scale ${scale}`;
}
