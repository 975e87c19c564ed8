import {
  drawPagesInput,
  drawPagesOutput,
  linkInput,
  linkOutput,
  readChunkInput,
  readChunkOutput,
  rerenderInput,
  rerenderOutput,
} from "../../../shared/tools/view.ts";
import { adjust } from "../../documents/adjust.ts";
import { linkToFile, readChunk } from "../../documents/bytes.ts";
import { drawPages } from "../../documents/pictures.ts";
import { summaryLines } from "../summary-text.ts";
import { defineTool, PRINTS, READS, type Tool } from "../tool.ts";

export const VIEW_TOOLS: Tool[] = [
  defineTool({
    name: "read_pdf_chunk",
    title: "Read part of a PDF",
    description: "For the view: a range of a revision's bytes.",
    seenBy: ["app"],
    annotations: READS,
    input: readChunkInput,
    output: readChunkOutput,
    run: readChunk,
    text: (chunk) => `${chunk.byte_count} of ${chunk.total_bytes} bytes, from offset ${chunk.offset}.`,
  }),
  defineTool({
    name: "rerender_pdf",
    title: "Adjust a PDF",
    description: "For the view: stores the person's change as a new revision.",
    seenBy: ["app"],
    annotations: PRINTS,
    input: rerenderInput,
    output: rerenderOutput,
    run: adjust,
    text: (summary) => summaryLines(summary).join("\n"),
  }),
  defineTool({
    name: "draw_pages",
    title: "Draw pages",
    description: "For the view: pictures of a revision's pages, or of a draft that is not stored.",
    seenBy: ["app"],
    annotations: READS,
    input: drawPagesInput,
    output: drawPagesOutput,
    run: drawPages,
    text: ({ pictures, page_count: pages }) => `Drew page ${pictures.map(({ page }) => page).join(", ")} of ${pages}.`,
  }),
  defineTool({
    name: "link_pdf",
    title: "Link to a PDF",
    description: "For the view: a fresh link to a revision, for hosts that cannot save a file.",
    seenBy: ["app"],
    annotations: READS,
    input: linkInput,
    output: linkOutput,
    run: linkToFile,
    text: ({ url }) => url,
  }),
];
