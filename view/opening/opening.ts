import type { CallToolResult } from "@modelcontextprotocol/client";
import type { z } from "zod";
import { documentIdInText } from "../../shared/summary.ts";
import type { displayOutput } from "../../shared/tools/opening.ts";
import { textOf } from "../host/document-tools.ts";
import type { Start } from "../state/session.ts";

export interface Opening {
  documentId: string;
  /** Offered if the view cannot reach the server. */
  link?: string | undefined;
  start?: Start;
}

/** The lines that `display_pdf` writes, for a host that gives the view only a result's text. */
function startInText(text: string): Start {
  const page = /^It opens at page (\d+)\.$/m.exec(text)?.[1];
  const search = /^Matches for ("(?:[^"\\]|\\["\\]|\\u[0-9a-f]{4})*")/m.exec(text)?.[1];
  return { page: page ? Number(page) : undefined, search: search && JSON.parse(search) };
}

/** What a successful result asks the view to show. */
export function openingOf(result: CallToolResult): Opening | "picker" | undefined {
  const output = result.structuredContent as z.infer<typeof displayOutput> | undefined;
  const text = textOf(result);
  const documentId = output?.document_id ?? documentIdInText(text);
  if (documentId === undefined) return output?.picker || text.startsWith("No PDF was named.") ? "picker" : undefined;
  const start = output ? { page: output.page, search: output.search } : startInText(text);
  return { documentId, link: output?.view_url ?? output?.url, start };
}
