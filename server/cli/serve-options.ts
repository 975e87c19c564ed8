import { invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import { isSecure, type OutsideIssuer } from "../auth/settings.ts";
import { isLoopback } from "../fetch/address-rules.ts";
import { isFetchingOn } from "../fetch/asset-source.ts";
import type { ListenOptions } from "../http/listen.ts";

const DEFAULT_PORT = 7455;

/** An empty value, as a Compose file passes for an unset variable, counts as none. */
export interface ServeFlags {
  port?: string;
  host?: string;
  publicUrl?: string;
  issuer?: string;
  audience?: string;
  workspaceClaim?: string;
  clientDocuments?: string;
}

function secureUrl(flag: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw invalid(`${flag}: give an address such as https://pdf.example.com, with no user name or query.`);
  }
  if (!isSecure(url)) {
    throw invalid(
      `${flag}: use HTTPS, so that keys and tokens do not travel in the clear. Only loopback may use HTTP.`,
    );
  }
  return url;
}

function publicOrigin(text: string): string {
  const { origin, pathname } = secureUrl("--public-url", text);
  // People paste the connector's address too.
  if (/^\/(mcp\/?)?$/.test(pathname)) return origin;
  const cause = `Galley cannot be served under a path (${quote(pathname)}), since sign-in is discovered at a host's root`;
  throw invalid(`--public-url: ${cause}. Give it a host name of its own.`);
}

function outsideIssuer({ issuer, audience, workspaceClaim }: ServeFlags): OutsideIssuer | undefined {
  if (issuer) {
    secureUrl("--issuer", issuer);
    if (!isFetchingOn()) throw invalid("--issuer: its signing keys must be fetched, which GALLEY_FETCH=off forbids.");
    return { url: issuer.trim(), audience: audience || undefined, workspaceClaim: workspaceClaim || undefined };
  }
  if (audience || workspaceClaim) throw invalid("--audience and --workspace-claim need --issuer.");
  return undefined;
}

/** A loopback HTTP address names the port itself, unless a container maps it. */
function defaultPort(host: string, publicUrl: string | undefined): string | number {
  return (isLoopback(host) && publicUrl?.startsWith("http:") && new URL(publicUrl).port) || DEFAULT_PORT;
}

export function listenOptions(flags: ServeFlags): Omit<ListenOptions, "withMcp"> {
  const host = flags.host || "127.0.0.1";
  const publicUrl = flags.publicUrl ? publicOrigin(flags.publicUrl) : undefined;
  const issuer = outsideIssuer(flags);
  const wayOut = "Add --public-url, the HTTPS address that callers use.";
  if (!publicUrl && !isLoopback(host)) throw invalid(`--host: beyond loopback, sign-in is required. ${wayOut}`);
  if (!publicUrl && issuer) throw invalid(`--issuer: sign-in needs a public URL. ${wayOut}`);
  const port = Number(flags.port || defaultPort(host, publicUrl));
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw invalid("--port: give a number up to 65535, or 0 for any free port.");
  }
  if (!/^(on|off)?$/.test(flags.clientDocuments ?? "")) throw invalid("--client-documents: give on or off.");
  const clientDocuments = isFetchingOn() && flags.clientDocuments !== "off";
  return { host, port, signIn: publicUrl ? { publicUrl, issuer, clientDocuments } : undefined };
}
