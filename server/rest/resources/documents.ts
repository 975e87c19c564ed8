import { z } from "zod";
import { invalid } from "../../../shared/errors.ts";
import { parseInput } from "../../../shared/parse-input.ts";
import { type Summary, summarySchema } from "../../../shared/summary.ts";
import { passwordArgument, revisionOfDocument } from "../../../shared/tools/arguments.ts";
import { findRevision } from "../../documents/lookup.ts";
import { summarize } from "../../documents/summary.ts";
import { pdfResponse } from "../../http/pdf-response.ts";
import { importPdf } from "../../opening/import.ts";
import { DEFAULT_DAYS } from "../../tenancy/share.ts";
import { withPeerFormat } from "../peer-input.ts";
import { argumentsOf, type Call, type Route, route, toolNamed } from "../route.ts";
import { fileOf, uploadArguments } from "./files.ts";

const documentSchema = summarySchema.meta({ title: "Document" });
const openInput = z.object({ ...uploadArguments, password: passwordArgument });
const pdfInput = z.object(revisionOfDocument);
const sharedFields = { document_id: z.string(), notes: z.array(z.string()) };
const linkInput = z.object({
  view_link: z.boolean().optional().describe("Add view_url, which lets its holder see and adjust the document"),
});

async function open(call: Call): Promise<Summary> {
  const { password, ...named } = parseInput(openInput, call.input);
  const file = fileOf(call, named);
  if (typeof file === "string") {
    if (named.filename) throw invalid("filename: it names an uploaded file only. Leave it out.");
    return call.invoke({ url: file, password });
  }
  return call.admitted(openInput, async (services, caller) => {
    const opened = await importPdf(services, caller, { ...file, author: "agent", password });
    const summary = await summarize(services, caller, opened);
    return { ...summary, notes: [...summary.notes, ...opened.notes] };
  });
}

function get({ services, caller, input }: Call): Promise<unknown> {
  const { view_link: _wanted, ...rest } = input;
  const showsViews = !parseInput(linkInput, input).view_link;
  return toolNamed("get_document").invoke(services, { ...caller, showsViews }, rest);
}

const READINGS = [
  ["text", "getDocumentText", "Read the text by page, or search it", []],
  ["fields", "getDocumentFields", "List the form's fields", ["search"]],
  ["annotations", "getDocumentAnnotations", "List the annotations", ["search"]],
  ["source", "getDocumentSource", "Read the HTML or Markdown", ["search", "pages", "password"]],
] as const;

export const DOCUMENT_ROUTES: Route[] = [
  route("list_documents", {
    method: "GET",
    path: "/documents",
    name: "listDocuments",
    summary: "Find documents, most recently changed first",
  }),
  route("display_pdf", {
    method: "POST",
    path: "/documents",
    name: "openDocument",
    summary: "Store an existing PDF as a document",
    status: 201,
    takesUpload: true,
    input: openInput,
    output: documentSchema,
    answer: open,
  }),
  route("get_document", {
    method: "GET",
    path: "/documents/:document_id",
    name: "getDocument",
    summary: "Get a document's state, findings and history, with a fresh link",
    input: argumentsOf("get_document").extend(linkInput.shape),
    answer: get,
  }),
  route("render_pdf", {
    method: "PATCH",
    path: "/documents/:document_id",
    name: "reviseDocument",
    summary: "Make a new revision from new data, source or format. What is omitted is kept",
    input: argumentsOf("render_pdf", "from_document_id", "delivery"),
    output: documentSchema,
    adapt: (input) => withPeerFormat(input, "format"),
  }),
  route("delete_document", {
    method: "DELETE",
    path: "/documents/:document_id",
    name: "deleteDocument",
    summary: "Delete a draft, with all its revisions",
  }),
  route("get_document", {
    method: "GET",
    path: "/documents/:document_id/pdf",
    name: "getDocumentPdf",
    summary: "Download a revision's PDF. Default: the latest",
    input: pdfInput,
    file: "application/pdf",
    servesRanges: true,
    answer: ({ context, admitted }) =>
      admitted(pdfInput, async (services, caller, wanted) =>
        pdfResponse(services, context, await findRevision(services, caller, wanted)),
      ),
  }),
  ...READINGS.map(([as, name, summary, unused]) =>
    route("read_pdf", {
      method: "GET",
      path: `/documents/:document_id/${as}`,
      name,
      summary,
      input: argumentsOf("read_pdf", "as", ...unused),
      answer: ({ invoke, input }) => invoke({ ...input, as }),
    }),
  ),
  route("edit_pdf", {
    method: "POST",
    path: "/documents/:document_id/edit",
    name: "editDocument",
    summary: "Annotate, fill, arrange or encrypt the PDF, as one new revision",
    input: argumentsOf("edit_pdf", "by"),
  }),
  route("finalize_document", {
    method: "POST",
    path: "/documents/:document_id/finalize",
    name: "finalizeDocument",
    summary: "Number a draft and lock it for good. Safe to repeat",
    input: argumentsOf("finalize_document", "by"),
    output: documentSchema,
  }),
  route("share_document", {
    method: "POST",
    path: "/documents/:document_id/share",
    name: "shareDocument",
    summary: `Make a read-only link to a revision, for ${DEFAULT_DAYS} days by default`,
    input: argumentsOf("share_document", "revoke"),
    output: z.object({ ...sharedFields, revision: z.int(), url: z.string(), expires_at: z.string() }),
  }),
  route("share_document", {
    method: "DELETE",
    path: "/documents/:document_id/share",
    name: "revokeDocumentLinks",
    summary: "End every link that has been made to a document",
    input: pdfInput.pick({ document_id: true }),
    output: z.object({ ...sharedFields, revoked: z.boolean() }),
    answer: ({ invoke, input }) => invoke({ ...input, revoke: true }),
  }),
];
