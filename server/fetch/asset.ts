/** The origin that documents are printed under. It exists nowhere: Galley answers its requests itself. */
export const DOCUMENT_ORIGIN = "http://document.galley.invalid";

/** What came of asking for one URL. The browser follows a redirect, so each hop is asked for and judged anew. */
export type Asset<Body = Uint8Array> = { body: Body; contentType: string } | { redirect: string } | { failure: string };

export interface FetchLimits {
  maxBytes: number;
  timeoutMs: number;
}

/** With `download`, it is a file in its own right: it has those limits, and keeps the name that its server gives it. */
export type AssetSource = (
  url: string,
  signal: AbortSignal,
  download?: FetchLimits,
) => Promise<Asset & { disposition?: string | undefined }>;

export function tooLarge(limitBytes: number): Asset {
  const size =
    limitBytes < 2 ** 20 ? `${Math.round(limitBytes / 2 ** 10)} KiB` : `${Math.round(limitBytes / 2 ** 20)} MiB`;
  return { failure: `it is larger than ${size}` };
}
