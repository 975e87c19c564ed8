import type { CallToolResult } from "@modelcontextprotocol/client";
import type { z } from "zod";
import { errorFromText, GalleyError } from "../../shared/errors.ts";
import type { summarySchema } from "../../shared/summary.ts";
import type * as data from "../../shared/tools/data.ts";
import type { getDocumentInput, getDocumentOutput } from "../../shared/tools/documents.ts";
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
  finalize_document: [typeof data.finalizeInput, typeof summarySchema];
}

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
    const result = await this.#host.callTool(name, { document_id: this.#documentId, ...input });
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
