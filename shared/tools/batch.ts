import { z } from "zod";
import { formatChangeSchema } from "../format.ts";
import { E_INVOICES } from "../standards.ts";
import { strictObject } from "../strict-object.ts";
import { fileArguments } from "./files.ts";

const object = z.looseObject({});

export const batchInput = strictObject({
  template_id: z.string().optional(),
  batch_key: z.string().min(1).max(200).optional(),
  rows: z.array(object).optional().describe("Flat rows, or each document's data"),
  ...fileArguments,
  columns: z.object({}).catchall(z.string().nullable()).optional().describe('{"Qty":"lines.quantity","Memo":null}'),
  group_by: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe("Rows equal in this column make one document"),
  data: object.optional().describe("Common to all"),
  filename: z.string().max(300).optional().describe("{number} {buyer.name}"),
  // Listed as a bare object, because render_pdf spells it out.
  format: (object as z.ZodType<object, object>).pipe(formatChangeSchema).optional(),
  sheet: z.string().optional(),
  encoding: z.string().optional(),
  decimal_separator: z.enum([".", ","]).optional(),
  date_order: z.enum(["dmy", "mdy", "ymd"]).optional(),
  e_invoice: z.enum(E_INVOICES).optional(),
  pdfa: z.boolean().optional(),
  accessible: z.boolean().optional(),
  dry_run: z.boolean().optional(),
  finalize: z.boolean().optional().describe("Number and lock for good"),
  merged: z.boolean().optional().describe("Also as one PDF"),
  cancel: z.boolean().optional(),
});

export type BatchInput = z.infer<typeof batchInput>;

export interface Failure {
  /** In the file; or the place among JSON rows, from 1. */
  line: number;
  message: string;
}

export interface CurrencyTotals {
  currency: string;
  documents: number;
  net: string;
  tax: string;
  gross: string;
  due: string;
}

export interface WorstLayout {
  document_id: string;
  filename: string;
  findings: number;
  worst: string;
}

export type BatchResult = {
  status: "checked" | "running" | "cancelled" | "done";
  batch_key?: string;
  batch_id?: string;
  /** Documents, not rows. In a dry run, `succeeded` counts those that would print. */
  total: number;
  succeeded: number;
  failed: number;
  remaining: number;
  finalized?: number;
  deleted?: number;
  failures: Failure[];
  /** What a failure's `line` counts. */
  unit: "line" | "row";
  totals: CurrencyTotals[];
  /** The field that each column fills, in a dry run. */
  columns?: Record<string, string>;
  documents?: { document_id: string; filename: string; number?: string | undefined }[];
  worst_layouts?: WorstLayout[];
  zip_url?: string;
  totals_url?: string;
  merged_url?: string;
  expires_at?: string;
  notes: string[];
};

/** The rest of the result is left out of the tool list, which the model reads on every turn. */
export const batchOutput = z.looseObject({ status: z.string() });
