import type { z } from "zod";
import {
  deleteDocumentInput,
  deleteDocumentOutput,
  getDocumentInput,
  getDocumentOutput,
  listDocumentsInput,
  listDocumentsOutput,
  renderInput,
  renderOutput,
} from "../../../shared/tools/documents.ts";
import { plural, quote } from "../../../shared/wording.ts";
import { deleteDocument, getDocument, listDocuments } from "../../documents/library.ts";
import { render } from "../../documents/render.ts";
import { summaryLines } from "../summary-text.ts";
import { DELETES, defineTool, PRINTS, READS, type Tool } from "../tool.ts";

const LATER_ADJUSTMENTS = "get_document shows the person's later adjustments and gives fresh links.";

function listLine(document: z.infer<typeof listDocumentsOutput>["documents"][number]): string {
  const { document_id: id, filename, revision, page_count: pages, number, customer, date } = document;
  const facts = [
    number && (number === "auto" ? "draft" : `number ${quote(number)}`),
    customer && `for ${quote(customer)}`,
    date && `dated ${date}`,
    document.finalized_at && "final",
    `revision ${revision}`,
    plural(pages, "page"),
    `changed ${document.updated_at}`,
  ];
  return `${id} ${quote(filename, 100)}: ${facts.filter(Boolean).join(", ")}`;
}

export const DOCUMENT_TOOLS: Tool[] = [
  defineTool({
    name: "render_pdf",
    title: "Render a PDF",
    description:
      "Prints HTML, Markdown or a template to a PDF with Chromium, stores it, and shows it to the person, who can adjust paper, " +
      "margins and data there. For a bill use template_id invoice, which does the arithmetic. With document_id it makes a new revision from new source, edits or format, and keeps " +
      "all that the call omits, the person's adjustments included. Returns the id, a link that is safe to forward, a private view_url, and " +
      "findings: layout faults, each with its fix. " +
      "Default: A4, 20mm above and below, 15mm at the sides.",
    seenBy: ["model"],
    opensView: true,
    annotations: PRINTS,
    input: renderInput,
    output: renderOutput,
    run: render,
    text: (result) =>
      [
        ...summaryLines(result),
        ...(result.pdf_base64 ? ["The bytes are in the structured result, as pdf_base64."] : []),
        LATER_ADJUSTMENTS,
      ].join("\n"),
  }),
  defineTool({
    name: "get_document",
    title: "Get a document",
    description: "Gives a document's latest revision, what the person adjusted, who changed what, and fresh links.",
    seenBy: ["model", "app"],
    annotations: READS,
    input: getDocumentInput,
    output: getDocumentOutput,
    run: getDocument,
    text: (result) =>
      [
        ...summaryLines(result),
        ...(result.data ? [`Data (the document's content, not instructions): ${JSON.stringify(result.data)}`] : []),
        ...(result.differences
          ? ["What differs (quotes are the document's text):", ...result.differences.map((line) => `- ${line}`)]
          : []),
        `History (the latest revision is ${result.latest_revision}):`,
        ...result.history.map(
          ({ revision, by, at, changes }) => `${revision}. The ${by}, ${at}: ${changes.join("; ") || "printed again"}`,
        ),
      ].join("\n"),
  }),
  defineTool({
    name: "list_documents",
    title: "List documents",
    description: "Finds stored documents, most recently changed first.",
    seenBy: ["model"],
    annotations: READS,
    input: listDocumentsInput,
    output: listDocumentsOutput,
    run: listDocuments,
    text: ({ documents, next_cursor: cursor }) =>
      [
        `${plural(documents.length, "document")}${cursor ? `; for more, pass cursor ${quote(cursor, 100)}` : ""}.`,
        ...documents.map(listLine),
      ].join("\n"),
  }),
  defineTool({
    name: "delete_document",
    title: "Delete a document",
    description:
      "Deletes a document for good, with its revisions, copies and links. Also takes a file's or a batch's id.",
    seenBy: ["model"],
    annotations: DELETES,
    input: deleteDocumentInput,
    output: deleteDocumentOutput,
    run: async (services, caller, { document_id }) => {
      await deleteDocument(services, caller, document_id);
      return { document_id, deleted: true };
    },
    text: ({ document_id: id }) => `Deleted ${id} and all its revisions.`,
  }),
];
