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
}

export function mcpUrl(publicUrl: string): string {
  return `${publicUrl}/mcp`;
}
