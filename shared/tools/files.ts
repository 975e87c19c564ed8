import { z } from "zod";
import { strictObject } from "../strict-object.ts";

/** What ChatGPT puts in an argument that is named in `openai/fileParams`. */
const attachmentSchema = z.object({
  download_url: z.string().regex(/^https?:/),
  file_id: z.string(),
  mime_type: z.string().optional(),
  file_name: z.string().optional(),
});

export type Attachment = z.infer<typeof attachmentSchema>;

export const fileArguments = {
  file: z.string().min(1).optional().describe("A path, a public URL or a file_ id"),
  attachment: attachmentSchema.optional(),
};

export const addFileInput = strictObject(fileArguments);

export interface TablePreview {
  headers: string[];
  row_count: number;
  rows: string[][];
}

export type AddedFile = Partial<TablePreview> & {
  file_id: string;
  upload_url?: string;
  name?: string;
  kind?: string;
  size_bytes?: number;
  expires_at?: string;
  notes: string[];
};

/** The rest of the result is left out of the tool list, which the model reads on every turn. */
export const addFileOutput = z.looseObject({ file_id: z.string() });
