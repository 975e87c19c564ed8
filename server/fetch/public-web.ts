import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, fetch, type Response } from "undici";
import { LIMITS } from "../../shared/limits.ts";
import { isPublicAddress } from "./address-rules.ts";
import { type Asset, type AssetSource, type FetchLimits, tooLarge } from "./asset.ts";

const NOT_PUBLIC = "it is not a public address";
// Font services choose the format by the browser's name.
const USER_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Galley";

export interface WebRules extends FetchLimits {
  allowsAddress: (address: string) => boolean;
}

/** The socket connects to the very addresses that were checked, so a second DNS answer cannot redirect it. */
function checkedLookup(allowsAddress: WebRules["allowsAddress"]): LookupFunction {
  return (hostname, options, callback) => {
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) callback(error, []);
      else if (addresses.every(({ address }) => allowsAddress(address))) callback(null, addresses);
      else callback(new Error(NOT_PUBLIC), []);
    });
  };
}

async function readResponse(response: Response, maxBytes: number): Promise<Asset> {
  if (!response.ok) {
    await response.body?.cancel();
    const location = response.headers.get("location");
    return location && response.status < 400
      ? { redirect: new URL(location, response.url).href }
      : { failure: `the server answered ${response.status}` };
  }
  if (Number(response.headers.get("content-length")) > maxBytes) {
    await response.body?.cancel();
    return tooLarge(maxBytes);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return { body: Buffer.concat(chunks), contentType: response.headers.get("content-type") ?? "" };
}

/** The reason reaches the model, so it is never the remote server's own words. */
function describeFailure(error: unknown): string {
  const { message, code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
  if (message === NOT_PUBLIC) return NOT_PUBLIC;
  return code ? `it could not be reached (${code})` : "it could not be reached";
}

export function publicWeb(overrides: Partial<WebRules> = {}): AssetSource {
  const rules = {
    allowsAddress: isPublicAddress,
    maxBytes: LIMITS.assetBytes,
    timeoutMs: LIMITS.assetMs,
    ...overrides,
  };
  const dispatcher = new Agent({ autoSelectFamily: true, connect: { lookup: checkedLookup(rules.allowsAddress) } });

  return async (url, signal, download) => {
    const { maxBytes, timeoutMs } = { ...rules, ...download, ...overrides };
    const { protocol, hostname } = new URL(url);
    if (protocol !== "http:" && protocol !== "https:") return { failure: "only http, https and data URLs load" };
    // A literal address skips the lookup.
    const host = hostname.replace(/^\[|\]$/g, "");
    if (isIP(host) && !rules.allowsAddress(host)) return { failure: NOT_PUBLIC };

    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(url, {
        dispatcher,
        redirect: "manual",
        headers: { "user-agent": USER_AGENT },
        signal: AbortSignal.any([signal, timeout]),
      });
      const asset = await readResponse(response, maxBytes);
      return download ? { ...asset, disposition: response.headers.get("content-disposition") ?? undefined } : asset;
    } catch (error) {
      return {
        failure: timeout.aborted ? `it took more than ${timeoutMs / 1000} seconds` : describeFailure(error),
      };
    }
  };
}
