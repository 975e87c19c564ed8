import { type AddedFile, addFileInput, addFileOutput } from "../../../shared/tools/files.ts";
import { fileSize, plural, quote } from "../../../shared/wording.ts";
import { receiveFile } from "../../files/describe-file.ts";
import { defineTool, PRINTS, type Tool } from "../tool.ts";

function fileText(file: AddedFile): string {
  const cells = (row: string[]): string => row.map((cell) => quote(cell)).join(", ");
  return [
    `file_id: ${file.file_id}`,
    file.upload_url
      ? `Upload link: ${file.upload_url}`
      : `${quote(file.name ?? "", 100)}: ${file.kind}, ${fileSize(file.size_bytes ?? 0)}`,
    ...(file.headers ? [`${plural(file.row_count ?? 0, "row")}. Headers: ${cells(file.headers)}`] : []),
    ...(file.rows ?? []).map((row) => `Row: ${cells(row)}`),
    ...(file.expires_at ? [`It expires at ${file.expires_at}.`] : []),
    ...file.notes,
  ].join("\n");
}

export const FILE_TOOLS: Tool[] = [
  defineTool({
    name: "add_file",
    title: "Add a file",
    description:
      "Stores a table, image, font or PDF by reference. Returns its id, usable as a URL in HTML, and a table's first " +
      "rows. With no arguments, gives the person an upload link.",
    seenBy: ["model"],
    annotations: PRINTS,
    fileParams: ["attachment"],
    input: addFileInput,
    output: addFileOutput,
    run: receiveFile,
    text: (result) => fileText(result as AddedFile),
  }),
];
