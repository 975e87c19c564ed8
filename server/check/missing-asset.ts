import { quote } from "../../shared/wording.ts";
import { DOCUMENT_ORIGIN } from "../fetch/asset.ts";
import { type Evidence, type Fault, locate, type Position, wholeFirstPage } from "./evidence.ts";

const NOUNS: Readonly<Record<string, string>> = {
  Image: "image",
  Font: "font",
  Stylesheet: "stylesheet",
  Script: "script",
  Document: "frame",
};

function fault(position: Position, type: string, url: string, reason: string): Fault {
  const name = url.startsWith("data:") ? `${url.slice(0, 24)}…` : url.replace(`${DOCUMENT_ORIGIN}/`, "");
  const noun = NOUNS[type] ?? "request for";
  return {
    kind: "missing_asset",
    // Without a font or a stylesheet, the content is still all there.
    severity: type === "Image" ? "error" : "warning",
    ...position,
    message: `The ${noun} ${quote(name, 100)} did not load: ${reason}.`,
    fix:
      type === "Document"
        ? "Put the frame's content in the document itself."
        : "Give a public https URL that works, embed it as a data: URL, or remove it.",
    group: name,
  };
}

function reasonWithoutRequest(url: string): string {
  if (url === "") return "it has no src";
  return /^(https?|data):/.test(url) ? "its bytes are not an image" : "only http, https and data URLs load";
}

export function findMissingAssets(evidence: Evidence): Fault[] {
  const { brokenImages, failedRequests, failedFonts } = evidence;
  const firstPage = wholeFirstPage(evidence);
  const reasons = new Map(failedRequests.map(({ url, reason }) => [url, reason]));
  const imageUrls = new Set(brokenImages.map(({ url }) => url));
  const hasFontRequest = failedRequests.some(({ type }) => type === "Font");
  return [
    // An image with no place is not shown in print, so nothing is missed.
    ...brokenImages.flatMap(({ url, place }) =>
      place
        ? [fault(locate(evidence, place) ?? firstPage, "Image", url, reasons.get(url) ?? reasonWithoutRequest(url))]
        : [],
    ),
    ...failedRequests
      // A font with several sources has failed only when all of them have.
      .filter(({ url, type }) => !imageUrls.has(url) && (type !== "Font" || failedFonts.length > 0))
      .map(({ type, url, reason }) => fault(firstPage, type, url, reason)),
    ...(hasFontRequest
      ? []
      : failedFonts.map((family) => fault(firstPage, "Font", family, "its source is not a font"))),
  ];
}
