import { isLoopback } from "../fetch/address-rules.ts";

/** What Galley's scopes are called at an outside issuer. */
export const ISSUER_SCOPES = { full: "galley:full", render: "galley:render" };

export interface OutsideIssuer {
  /** Exactly as its tokens' `iss` claim has it. */
  url: string;
  /** Default: the MCP endpoint's URL. */
  audience?: string | undefined;
  /** The claim that names a token's workspace. Without it, each subject has a workspace of its own. */
  workspaceClaim?: string | undefined;
}

export interface SignInSettings {
  /** The origin that callers reach. Every address that Galley gives out starts with it. */
  publicUrl: string;
  issuer?: OutsideIssuer | undefined;
  /** Whether a client may name a metadata document in place of registering. */
  clientDocuments: boolean;
}

export function isSecure({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}

export function mcpUrl(publicUrl: string): string {
  return `${publicUrl}/mcp`;
}
