import { fromBase64 } from "../base64.ts";
import type { DocumentTools } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import type { Notices } from "./notices.ts";
import type { Revision } from "./revisions.ts";

export type FileKind = "pdf" | "xml";

/** Undefined if the host cannot save that much. */
async function readXml(revision: number, host: Host, tools: DocumentTools): Promise<File | undefined> {
  const parts: BlobPart[] = [];
  let name = "";
  for (let [offset, total] = [0, 1]; offset < total; ) {
    if (!host.canSave(total)) return undefined;
    const chunk = await tools.call("read_pdf_chunk", { revision, offset, file: "xml" });
    parts.push(fromBase64(chunk.bytes));
    name = chunk.xml_filename ?? name;
    [offset, total] = [offset + chunk.byte_count, chunk.total_bytes];
  }
  return new File(parts, name, { type: "application/xml" });
}

/** Hands over a revision's file by the best way that works: the host's download, its link, or a link to copy. */
export async function download(
  { summary, bytes }: Revision,
  file: FileKind,
  host: Host,
  tools: DocumentTools,
  notices: Notices,
): Promise<void> {
  const { revision, filename } = summary;
  const noun = file.toUpperCase();
  let wasDeclined = false;
  try {
    const content = await (file === "xml"
      ? readXml(revision, host, tools)
      : host.canSave(summary.size_bytes) && bytes.whole());
    if (content && (await host.save(content instanceof File ? content.name : filename, content))) return;
    wasDeclined = Boolean(content);
  } catch (error) {
    console.warn("The download failed; offering a link instead.", error);
  }
  try {
    const { url } = await tools.call("link_pdf", { revision, ...(file === "xml" && { file }) });
    // Someone who has just said no to a download is not sent to a link.
    if (!wasDeclined && (await host.openLink?.(url).catch(() => false))) return;
    notices.show({ tone: "info", text: `To download the ${noun}, copy this link into your browser.`, link: url });
  } catch (error) {
    notices.showError(`The ${noun} was not downloaded.`, error);
  }
}
