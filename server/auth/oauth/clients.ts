// What Galley accepts from clients that register, or that publish a metadata document.
import { type ClientMetadata, errors, Provider } from "oidc-provider";
import type { OAuthRecords } from "../../../storage/access-oauth.ts";
import type { AssetSource } from "../../fetch/asset.ts";
import { log } from "../../log.ts";
import { BOUNDS } from "./limits.ts";
import { CALLER_HEADER, isWithinRate } from "./rates.ts";
import { recordKey, saveClient } from "./records.ts";

/** Claude waits ten seconds for a token. */
const DOCUMENT_MS = 5000;

const KEPT = new Set([
  "client_id",
  "client_id_issued_at",
  "client_secret",
  "client_secret_expires_at",
  "redirect_uris",
  "token_endpoint_auth_method",
  "token_endpoint_auth_methods_supported",
]);

/** Without control and direction marks, which could make a name rearrange the page around it. */
function plainName(name: unknown): string | undefined {
  if (typeof name !== "string") return undefined;
  const characters = [...name.replace(/[\p{Cc}\p{Cf}\s]+/gu, " ").trim()];
  return characters.slice(0, BOUNDS.nameCharacters).join("") || undefined;
}

/** Drops what Galley has no use for, so that it neither fails a registration nor makes Galley fetch anything. */
export function reduceMetadata(metadata: ClientMetadata): void {
  const name = plainName(metadata.client_name);
  const uris: unknown[] = Array.isArray(metadata.redirect_uris) ? metadata.redirect_uris : [];
  if (uris.length > BOUNDS.redirectUris) {
    throw new errors.InvalidClientMetadata(`redirect_uris may have ${BOUNDS.redirectUris} members at most`);
  }
  for (const field of Object.keys(metadata)) if (!KEPT.has(field)) delete metadata[field];
  Object.assign(metadata, name && { client_name: name }, {
    // A native client may use any loopback port, and no other plain HTTP. Few say that they are one.
    application_type: uris.every((uri) => /^https:/i.test(String(uri))) ? "web" : "native",
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
  });
}

/** The last good copy stands in for a document that does not load, or an outage would sign its users out. */
export function documentFetcher(records: OAuthRecords, web: AssetSource): (url: unknown) => Promise<Response> {
  return async (address) => {
    const url = String(address);
    const key = recordKey("ClientDocument", url);
    const limits = { maxBytes: BOUNDS.requestBytes, timeoutMs: DOCUMENT_MS };
    const asset = (await isWithinRate(records, "clientDocument", Provider.ctx?.get(CALLER_HEADER)))
      ? await web(url, new AbortController().signal, limits)
      : { failure: "too many were asked for in a minute" };
    if ("body" in asset) {
      const text = new TextDecoder().decode(asset.body);
      if (describesClient(text, url)) await saveClient(records, key, text);
      return new Response(text);
    }
    const reason = "failure" in asset ? asset.failure : "it redirects";
    log.warn({ host: new URL(url).host, reason }, "A client's metadata document did not load");
    const copy = await records.find(key);
    return new Response(copy?.body, { status: copy ? 200 : 502 });
  };
}

function describesClient(text: string, clientId: string): boolean {
  try {
    return JSON.parse(text).client_id === clientId;
  } catch {
    return false;
  }
}
