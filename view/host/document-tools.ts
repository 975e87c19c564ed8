import type { CallToolResult } from "@modelcontextprotocol/client";
import { signal } from "@preact/signals";
import type { z } from "zod";
import { errorFromText, GalleyError } from "../../shared/errors.ts";
import type { summarySchema } from "../../shared/summary.ts";
import type * as data from "../../shared/tools/data.ts";
import type { getDocumentInput, getDocumentOutput } from "../../shared/tools/documents.ts";
import type * as editing from "../../shared/tools/editing.ts";
import type * as history from "../../shared/tools/history.ts";
import type * as search from "../../shared/tools/search.ts";
import type * as view from "../../shared/tools/view.ts";
import type { Host } from "./host.ts";

interface Schemas {
  get_document: [typeof getDocumentInput, typeof getDocumentOutput];
  draw_pages: [typeof view.drawPagesInput, typeof view.drawPagesOutput];
  rerender_pdf: [typeof view.rerenderInput, typeof view.rerenderOutput];
  read_pdf_chunk: [typeof view.readChunkInput, typeof view.readChunkOutput];
  link_pdf: [typeof view.linkInput, typeof view.linkOutput];
  read_data: [typeof data.readDataInput, typeof data.readDataOutput];
  save_format: [typeof data.saveFormatInput, typeof data.saveFormatOutput];
  edit_pdf: [typeof editing.editInput, typeof editing.editOutput];
  read_marks: [typeof editing.readMarksInput, typeof editing.readMarksOutput];
  search_pdf: [typeof search.searchInput, typeof search.searchOutput];
  read_history: [typeof history.historyInput, typeof history.historyOutput];
  compare_revisions: [typeof history.compareInput, typeof history.compareOutput];
  watch_document: [typeof history.watchInput, typeof history.watchOutput];
  finalize_document: [typeof data.finalizeInput, typeof summarySchema];
}

const TAKES_PASSWORD: readonly (keyof Schemas)[] = [
  "draw_pages",
  "edit_pdf",
  "read_marks",
  "search_pdf",
  "compare_revisions",
];

export type ToolInput<Name extends keyof Schemas> = Omit<z.input<Schemas[Name][0]>, "document_id">;
export type ToolOutput<Name extends keyof Schemas> = z.output<Schemas[Name][1]>;

export function textOf(result: CallToolResult): string {
  return (result.content ?? []).flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/** What to tell the person. Only Galley's own errors are written for them. */
export function messageOf(error: unknown): string {
  return error instanceof GalleyError ? error.message : "Galley did not answer. Check that it is still running.";
}

export function hasCode(error: unknown, code: GalleyError["code"]): boolean {
  return error instanceof GalleyError && error.code === code;
}

/** The server's tools, typed and bound to one document. */
export class DocumentTools {
  /** Held in memory while the view is open, and sent only with the calls that look inside the PDF. */
  readonly password = signal<string | undefined>(undefined);
  readonly #host: Host;
  readonly #documentId: string;
  readonly #onGone: (error: GalleyError) => void;

  /** `onGone` hears of a deleted document or an expired link, whichever call finds it out. */
  constructor(host: Host, documentId: string, onGone: (error: GalleyError) => void) {
    this.#host = host;
    this.#documentId = documentId;
    this.#onGone = onGone;
  }

  async call<Name extends keyof Schemas>(name: Name, input: ToolInput<Name>): Promise<ToolOutput<Name>> {
    const password = TAKES_PASSWORD.includes(name) ? this.password.peek() : undefined;
    const result = await this.#host.callTool(name, {
      document_id: this.#documentId,
      ...(password && { password }),
      ...input,
    });
    if (result.isError) {
      const error = errorFromText(textOf(result));
      // What `save_format` cannot find or may not change is the template.
      if ((error.code === "not_found" || error.code === "forbidden") && name !== "save_format") this.#onGone(error);
      throw error;
    }
    if (!result.structuredContent) throw new GalleyError("internal", "This app did not pass on Galley's answer.");
    return result.structuredContent as ToolOutput<Name>;
  }
}
