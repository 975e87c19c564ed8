/** The origin that documents are printed under. It exists nowhere: Galley answers its requests itself. */
export const DOCUMENT_ORIGIN = "http://document.galley.invalid";

/** What came of asking for one URL. The browser follows a redirect, so each hop is asked for and judged anew. */
export type Asset<Body = Uint8Array> = { body: Body; contentType: string } | { redirect: string } | { failure: string };

export type AssetSource = (url: string, signal: AbortSignal) => Promise<Asset>;

export function tooLarge(limitBytes: number): Asset {
  return { failure: `it is larger than ${Math.round(limitBytes / 2 ** 20)} MiB` };
}
