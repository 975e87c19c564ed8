import type { DocumentTools } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import type { Notices } from "./notices.ts";
import type { Revision } from "./revisions.ts";

/** Hands over one revision by the best way that works: the host's download, its link, or a link to copy. */
export async function download(
  { summary, bytes }: Revision,
  host: Host,
  tools: DocumentTools,
  notices: Notices,
): Promise<void> {
  let wasDeclined = false;
  if (host.canSave(summary.size_bytes)) {
    try {
      if (await host.save(summary.filename, await bytes.whole())) return;
      wasDeclined = true;
    } catch (error) {
      console.warn("The download failed; offering a link instead.", error);
    }
  }
  try {
    const { url } = await tools.call("link_pdf", { revision: summary.revision });
    // Someone who has just said no to a download is not sent to a link.
    if (!wasDeclined && (await host.openLink?.(url).catch(() => false))) return;
    notices.show({ tone: "info", text: "To download the PDF, copy this link into your browser.", link: url });
  } catch (error) {
    notices.showError("The PDF was not downloaded.", error);
  }
}
