import { html } from "hono/html";
import { isLoopback } from "../../fetch/address-rules.ts";
import { type Html, page } from "../../http/page.ts";
import { ABILITIES, type Scope } from "../keys.ts";

export const EXPIRED =
  "This sign-in has ended, or was started in another browser. Go back to the app and connect again.";

export interface ConsentRequest {
  /** Galley's own host. */
  server: string;
  clientId: string;
  clientName: string | undefined;
  redirectUri: string;
  scope: Scope;
}

/** The redirect is the one fact that a client cannot make up: it is where the access goes. */
function destination(redirectUri: string): Html {
  const { protocol, host, hostname } = new URL(redirectUri);
  const place = protocol === "https:" && !isLoopback(hostname) ? host : "A program on this computer";
  return html`<strong>${place}</strong><small>${redirectUri}</small>`;
}

export function consentPage(request: ConsentRequest, problem?: string): Html {
  const { server, clientId, clientName, redirectUri, scope } = request;
  const publisher = URL.canParse(clientId) && ` It is described at ${new URL(clientId).host}.`;
  return page(
    "Connect an app to Galley",
    html`<dl>
<dt>App</dt><dd><strong><bdi>${clientName ?? "An app with no name"}</bdi></strong>
<small>Unverified: the app chose this name itself.${publisher}</small></dd>
<dt>Access goes to</dt><dd>${destination(redirectUri)}</dd>
<dt>In your key's workspace, it can</dt><dd class="sentence">${ABILITIES[scope]}.
${scope === "full" && html`<small>With a render-only key, it can ${ABILITIES.render}.</small>`}</dd></dl>
<p>Allow it only if you started this yourself, just now.</p>
<form method="post"><div class="field"><label for="key">Galley key for ${server}</label>
<input id="key" name="key" type="password" autocomplete="current-password" required aria-describedby="note"
aria-invalid="${problem !== undefined}">
${
  problem
    ? html`<p id="note" role="alert">${problem}</p>`
    : html`<small id="note">The app never sees it. <code>galley keys create NAME</code> makes one.</small>`
}</div>
<div class="choices"><button name="decision" value="allow">Allow</button>
<button name="decision" value="deny" class="quiet" formnovalidate>Deny</button></div></form>`,
  );
}
