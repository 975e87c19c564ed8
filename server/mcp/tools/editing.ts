import { editInput, editOutput } from "../../../shared/tools/editing.ts";
import { editPdf } from "../../documents/editing/edit-pdf.ts";
import { summaryLines } from "../summary-text.ts";
import { defineTool, PRINTS, type Tool } from "../tool.ts";

export const EDITING_TOOLS: Tool[] = [
  defineTool({
    name: "edit_pdf",
    title: "Edit a PDF",
    description:
      "Annotates any stored PDF, fills its form, arranges its pages or encrypts it, as one new revision that can be undone. " +
      "An open view follows. read_pdf lists fields and annotations. A signature is a picture, not a digital one.",
    seenBy: ["model", "app"],
    annotations: PRINTS,
    input: editInput,
    output: editOutput,
    run: editPdf,
    text: ({ changes, ...summary }) =>
      [...summaryLines({ ...summary, edits: undefined }), `Done: ${changes.join("; ")}`].join("\n"),
  }),
];
