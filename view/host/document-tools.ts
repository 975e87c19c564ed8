import type { CallToolResult } from "@modelcontextprotocol/client";
import type { z } from "zod";
import { errorFromText, GalleyError } from "../../shared/errors.ts";
import type { summarySchema } from "../../shared/summary.ts";
import type * as data from "../../shared/tools/data.ts";
import type { getDocumentInput, getDocumentOutput } from "../../shared/tools/documents.ts";
import type * as editing from "../../shared/tools/editing.ts";
import type * as history from "../../shared/tools/history.ts";
import type * as opening from "../../shared/tools/opening.ts";
import type * as reading from "../../shared/tools/reading.ts";
import type * as resources from "../../shared/tools/resources.ts";
import type * as search from "../../shared/tools/search.ts";
import type * as view from "../../shared/tools/view.ts";
import type { Host } from "./host.ts";
import { Passwords } from "./passwords.ts";

interface Schemas {
  get_document: [typeof getDocumentInput, typeof getDocumentOutput];
  draw_pages: [typeof view.drawPagesInput, typeof view.drawPagesOutput];
  rerender_pdf: [typeof view.rerenderInput, typeof view.rerenderOutput];
  read_pdf_chunk: [typeof view.readChunkInput, typeof view.readChunkOutput];
  read_page_text: [typeof resources.pageTextInput, typeof resources.pageTextOutput];
  link_pdf: [typeof view.linkInput, typeof view.linkOutput];
  read_data: [typeof data.readDataInput, typeof data.readDataOutput];
  save_format: [typeof data.saveFormatInput, typeof data.saveFormatOutput];
  edit_pdf: [typeof editing.editInput, typeof editing.editOutput];
  read_marks: [typeof editing.readMarksInput, typeof editing.readMarksOutput];
  read_invoice: [typeof reading.readInvoiceInput, typeof reading.readInvoiceOutput];
  search_pdf: [typeof search.searchInput, typeof search.searchOutput];
  read_history: [typeof history.historyInput, typeof history.historyOutput];
  compare_revisions: [typeof history.compareInput, typeof history.compareOutput];
  watch_document: [typeof history.watchInput, typeof history.watchOutput];
  finalize_document: [typeof data.finalizeInput, typeof summarySchema];
}

/** The tools that concern no one document. */
interface GeneralSchemas {
  read_viewer_file: [typeof resources.viewerFileInput, typeof resources.viewerFileOutput];
  list_choices: [typeof opening.listChoicesInput, typeof opening.pdfChoicesSchema];
  upload_pdf_part: [typeof opening.uploadPartInput, typeof opening.uploadPartOutput];
  open_choice: [typeof opening.openChoiceInput, typeof summarySchema];
}

/** These look inside one revision, so the person is asked for its password. */
const ASKS_PASSWORD: readonly (keyof Schemas)[] = [
  "draw_pages",
  "read_page_text",
  "read_marks",
  "read_invoice",
  "search_pdf",
];
/** With these the missing password may be another file's, so the refusal is shown instead. */
const TAKES_PASSWORD: readonly (keyof Schemas)[] = [...ASKS_PASSWORD, "edit_pdf", "compare_revisions"];

/** What these cannot find or may not change can be a template, a mark or a file's permissions. */
const REFUSES_FOR_OTHER_THINGS: readonly (keyof Schemas)[] = ["save_format", "edit_pdf"];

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

function outputOf<Output>(result: CallToolResult): Output {
  if (result.isError) throw errorFromText(textOf(result));
  if (!result.structuredContent) throw new GalleyError("internal", "This app did not pass on Galley's answer.");
  return result.structuredContent as Output;
}

export async function callServer<Name extends keyof GeneralSchemas>(
  host: Host,
  name: Name,
  input: z.input<GeneralSchemas[Name][0]>,
): Promise<z.output<GeneralSchemas[Name][1]>> {
  return outputOf(await host.callTool(name, input));
}

/** The server's tools, typed and bound to one document. */
export class DocumentTools {
  readonly host: Host;
  readonly passwords = new Passwords();
  /** The one to try first. It is sent only with the calls that look inside the PDF. */
  readonly password = this.passwords.latest;
  readonly #documentId: string;
  readonly #onGone: (error: GalleyError) => void;

  /** `onGone` hears of a deleted document or an expired link, whichever call finds it out. */
  constructor(host: Host, documentId: string, onGone: (error: GalleyError) => void) {
    this.host = host;
    this.#documentId = documentId;
    this.#onGone = onGone;
  }

  async call<Name extends keyof Schemas>(name: Name, input: ToolInput<Name>): Promise<ToolOutput<Name>> {
    const send = async (password?: string): Promise<ToolOutput<Name>> =>
      outputOf(
        await this.host.callTool(name, { document_id: this.#documentId, ...(password && { password }), ...input }),
      );
    try {
      return await (TAKES_PASSWORD.includes(name) ? this.passwords.unlock(send, ASKS_PASSWORD.includes(name)) : send());
    } catch (error) {
      const isGone = error instanceof GalleyError && (error.code === "not_found" || error.code === "forbidden");
      if (isGone && !REFUSES_FOR_OTHER_THINGS.includes(name)) this.#onGone(error);
      throw error;
    }
  }
}
