import { z } from "zod";
import { invalid } from "../../../shared/errors.ts";
import { parseInput } from "../../../shared/parse-input.ts";
import { fileArguments } from "../../../shared/tools/files.ts";
import type { NamedBytes } from "../../fetch/file-source.ts";
import { receiveFile } from "../../files/describe-file.ts";
import { fillFile, reserveFile } from "../../files/files.ts";
import { missing } from "../errors.ts";
import { type Call, type Route, route } from "../route.ts";

export const uploadArguments = {
  file: fileArguments.file,
  filename: z.string().min(1).max(1000).optional().describe("The name of an uploaded file"),
};

const addInput = z.object(uploadArguments);
const idInput = z.object({ file_id: z.string() });

const fileSchema = z
  .object({
    file_id: z.string(),
    name: z.string(),
    kind: z.string(),
    size_bytes: z.int(),
    expires_at: z.string().optional().describe("Images and fonts are kept"),
    headers: z.array(z.string()).optional(),
    row_count: z.int().optional(),
    rows: z.array(z.array(z.string())).optional().describe("A table's first rows"),
    notes: z.array(z.string()),
  })
  .meta({ title: "File" });

/** The uploaded bytes, or else the reference that was given in their place. */
export function fileOf({ upload }: Call, { file, filename }: z.infer<typeof addInput>): NamedBytes | string {
  if (upload && file) throw invalid("Upload a file or name one in file, not both.");
  if (upload) return { ...upload, name: filename ?? upload.name };
  if (file) return file;
  throw missing("Send a file: as the body, in a form, or by naming its URL or id in file.");
}

async function add(call: Call): Promise<unknown> {
  const file = fileOf(call, parseInput(addInput, call.input));
  if (typeof file === "string") return call.invoke({ file });
  return call.admitted(addInput, async (services, caller) => {
    const { id } = await fillFile(services, (await reserveFile(services, caller)).key, file);
    return receiveFile(services, caller, { file: id });
  });
}

/** `delete_document` takes a file's or a batch's id too. */
export function deletingRoute(path: string, argument: string, name: string, summary: string): Route {
  const input = z.object({ [argument]: z.string() });
  return route("delete_document", {
    method: "DELETE",
    path: `${path}/:${argument}`,
    name,
    summary,
    input,
    output: z.object({ ...input.shape, deleted: z.boolean() }),
    async answer({ invoke, input }) {
      await invoke({ document_id: input[argument] });
      return { ...input, deleted: true };
    },
  });
}

export const FILE_ROUTES: Route[] = [
  route("add_file", {
    method: "POST",
    path: "/files",
    name: "addFile",
    summary: "Store a table, image, font or PDF. Its id serves as a URL in HTML",
    status: 201,
    takesUpload: true,
    input: addInput,
    output: fileSchema,
    answer: add,
  }),
  route("add_file", {
    method: "GET",
    path: "/files/:file_id",
    name: "getFile",
    summary: "Describe a stored file",
    input: idInput,
    output: fileSchema,
    answer: ({ invoke, input }) => invoke({ file: input.file_id }),
  }),
  deletingRoute("/files", "file_id", "deleteFile", "Delete a file"),
];
