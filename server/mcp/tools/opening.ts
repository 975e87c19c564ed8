import type { z } from "zod";
import { type Summary, summarySchema } from "../../../shared/summary.ts";
import {
  displayInput,
  displayOutput,
  listChoicesInput,
  openChoiceInput,
  pdfChoicesSchema,
  saveInput,
  saveOutput,
  uploadPartInput,
  uploadPartOutput,
} from "../../../shared/tools/opening.ts";
import { searchInput, searchOutput } from "../../../shared/tools/search.ts";
import { fileSize, plural, quote } from "../../../shared/wording.ts";
import { listChoices, openChoice } from "../../opening/choices.ts";
import { displayPdf } from "../../opening/display.ts";
import { savePdf } from "../../opening/save.ts";
import { searchPdf } from "../../opening/search.ts";
import { uploadPart } from "../../opening/uploads.ts";
import { summaryLines } from "../summary-text.ts";
import { DELETES, defineTool, PRINTS, READS, SAVES, type Tool } from "../tool.ts";

type Displayed = z.infer<typeof displayOutput>;

function choicesLines({ documents, files }: z.infer<typeof pdfChoicesSchema>): string[] {
  return [
    documents.length > 0 ? "Recent documents:" : "There are no stored documents.",
    ...documents.map(({ document_id: id, filename }) => `- ${id} ${quote(filename, 100)}`),
    ...(files.length > 0 ? ["PDFs under the roots:"] : []),
    ...files.map(({ path, size_bytes: size }) => `- ${JSON.stringify(path)}, ${fileSize(size)}`),
  ];
}

function pickerLines(picker: NonNullable<Displayed["picker"]>): string[] {
  const next = picker.upload_url
    ? `The person can upload one at ${picker.upload_url}\nOnce they have, call display_pdf with document_id "${picker.file_id}".`
    : "The view lets the person choose or upload one, and will tell you which.";
  return [`No PDF was named. ${next}`, ...choicesLines(picker)];
}

function displayLines({
  picker,
  page,
  search,
  match_count: count,
  searched_to: last,
  ...summary
}: Displayed): string[] {
  if (picker) return pickerLines(picker);
  return [
    ...summaryLines(summary as Summary),
    // The view reads these two lines where a host gives it only the text.
    ...(page ? [`It opens at page ${page}.`] : []),
    ...(search
      ? [`Matches for ${quote(search, 200)}${last ? ` up to page ${last}` : ""}: ${count ?? "not counted"}.`]
      : []),
    "read_pdf gives its text, fields or pictures; edit_pdf changes it.",
  ];
}

export const OPENING_TOOLS: Tool[] = [
  defineTool({
    name: "display_pdf",
    title: "Open a PDF",
    description:
      "Stores any PDF and shows it to the person, who can read, search, annotate and fill it. Give one of: a public " +
      "url, a path under a root, document_id, attachment. With none, the person picks or uploads one.",
    seenBy: ["model"],
    opensView: true,
    annotations: PRINTS,
    fileParams: ["attachment"],
    input: displayInput,
    output: displayOutput,
    run: displayPdf,
    text: (result) => displayLines(result).join("\n"),
  }),
  defineTool({
    name: "save_pdf",
    title: "Save a PDF",
    description: "Writes a document's PDF to a file under a root. It replaces a file only with overwrite.",
    seenBy: ["model"],
    annotations: DELETES,
    input: saveInput,
    output: saveOutput,
    run: savePdf,
    text: ({ path, revision, size_bytes: size }) =>
      `Saved revision ${revision} as ${JSON.stringify(path)} (${fileSize(size)}).`,
  }),
  defineTool({
    name: "search_pdf",
    title: "Search a PDF",
    description: "For the view: where a text shows, a stretch of pages at a time.",
    seenBy: ["app"],
    annotations: READS,
    input: searchInput,
    output: searchOutput,
    run: searchPdf,
    text: ({ matches, next_page: next }) => `Matches: ${matches.length}${next ? `, before page ${next}` : ""}.`,
  }),
  defineTool({
    name: "list_choices",
    title: "List PDFs to open",
    description: "For the view: recent documents, and PDFs under the roots.",
    seenBy: ["app"],
    annotations: READS,
    input: listChoicesInput,
    output: pdfChoicesSchema,
    run: listChoices,
    text: ({ documents, files }) => `${plural(documents.length, "document")}, ${plural(files.length, "file")}.`,
  }),
  defineTool({
    name: "upload_pdf_part",
    title: "Upload part of a PDF",
    description: "For the view: takes a part of a file from the person's device.",
    seenBy: ["app"],
    annotations: SAVES,
    input: uploadPartInput,
    output: uploadPartOutput,
    run: uploadPart,
    text: ({ upload_id: id }) => `upload_id: ${id}`,
  }),
  defineTool({
    name: "open_choice",
    title: "Open the chosen PDF",
    description: "For the view: opens a path or a finished upload as a document.",
    seenBy: ["app"],
    annotations: SAVES,
    input: openChoiceInput,
    output: summarySchema,
    run: openChoice,
    text: (summary) => summaryLines(summary).join("\n"),
  }),
];
