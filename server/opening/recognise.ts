// Tells a PDF from the things that people take for one.
import { isUtf8 } from "node:buffer";
import { invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import { headerOffset } from "../pdf/source.ts";

const EXPORT_IT = "Export it as a PDF from the program that made it.";

/** By the extension or media type that its content has. */
const LOOKALIKES: [RegExp, string][] = [
  [/^(docx|docm|dotx|odt|rtf) /, `a Word or other text document. ${EXPORT_IT}`],
  [/^(xlsx|xlsm|ods) /, `a spreadsheet. ${EXPORT_IT}`],
  [/^(pptx|pptm|odp) /, `a presentation. ${EXPORT_IT}`],
  [/^cfb /, `an older Word, Excel or Outlook file. ${EXPORT_IT}`],
  [/^(ps|eps) /, `PostScript. ${EXPORT_IT}`],
  [/^(zip|gz|tar|tar\.gz|7z|rar|bz2|xz) /, "an archive. Unpack it and open the PDF inside."],
  [/ image\//, "an image. To make a PDF of it, use add_file and then render_pdf."],
];

async function lookalike(bytes: Uint8Array): Promise<string | undefined> {
  const found = await (await import("file-type")).fileTypeFromBuffer(bytes).catch(() => undefined);
  const known = found && LOOKALIKES.find(([pattern]) => pattern.test(`${found.ext} ${found.mime}`));
  if (known) return known[1];
  if (headerOffset(bytes) >= 0) return undefined;
  const start = new TextDecoder().decode(bytes.subarray(0, 4096)).trimStart();
  if (/<(!doctype html|html|head|body)\b/i.test(start)) {
    return "a web page, perhaps one that asks to sign in. Give the file itself, or a direct link to it.";
  }
  if (start.startsWith("JVBERi0")) return "a PDF written as Base64 text. Decode it first.";
  if (found) return `a file of type ${found.ext}. ${EXPORT_IT}`;
  return isUtf8(bytes) && !bytes.includes(0)
    ? "text. render_pdf makes a PDF from HTML or Markdown."
    : "data of an unknown kind, or a file whose start is damaged. Get a new copy of it.";
}

export async function assertPdf({ name, bytes }: NamedBytes): Promise<void> {
  if (bytes.length === 0) throw invalid(`${quote(name)} is empty. Get a new copy of it.`);
  const other = headerOffset(bytes) === 0 ? undefined : await lookalike(bytes);
  if (other) throw invalid(`${quote(name)} is not a PDF: it looks like ${other}`);
}

/** A whole PDF has no object after its last end mark. */
export function isCutShort(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return file.includes(" 0 obj", Math.max(0, file.lastIndexOf("%%EOF"), file.lastIndexOf("startxref")));
}
