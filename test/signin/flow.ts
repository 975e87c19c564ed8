// The steps of signing in as plain HTTP, for the cases that an SDK would never send.
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { temporaryFolder } from "../support/galley.ts";
import { startMockWeb } from "../support/mock-web.ts";
import { type SignedIn, startSignedIn } from "../support/signed-in.ts";

export const CALLBACK = "https://app.test/callback";
export const VERIFIER = "v".repeat(50);

/** Two processes on one store, behind a proxy that gives them alternate requests. */
export async function startReplicas(documents: Record<string, unknown> = {}) {
  const dataDir = temporaryFolder();
  const web = await startMockWeb(({ url }, response) => {
    response.writeHead(documents[url] ? 200 : 503).end(JSON.stringify(documents[url]));
  });
  const served = [0, 0];
  const proxy = await startMockWeb((incoming, outgoing) => {
    const turn = (served[0] + served[1]) % 2;
    served[turn]++;
    const { method, headers } = incoming;
    const forwarded = request(replicas[turn].address + incoming.url, { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  });
  const start = (publicUrl = proxy.origin) =>
    startSignedIn({
      dataDir,
      publicUrl,
      env: { GALLEY_FETCH: "on", MOCK_WEB: web.origin },
      nodeArgs: ["--import", new URL("mock-documents.js", import.meta.url).href],
    });
  const replicas = await Promise.all([start(), start()]);
  return {
    ...replicas[0],
    address: proxy.origin,
    replicas,
    served,
    web,
    start,
    async close() {
      await Promise.all(replicas.map((replica) => replica.close()));
      proxy.close();
      web.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type Replicas = Awaited<ReturnType<typeof startReplicas>>;

type Fields = Record<string, string | undefined>;

const form = (fields: Fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export function flowAt({ address }: Pick<SignedIn, "address">) {
  const post = async (path: string, init: RequestInit) => {
    const response = await fetch(address + path, { method: "POST", ...init });
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, ...(isJson && (await response.json())) };
  };
  const register = (metadata = {}) =>
    post("/oauth/register", {
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ redirect_uris: [CALLBACK], token_endpoint_auth_method: "none", ...metadata }),
    });
  const token = (fields: Fields) => post("/oauth/token", { body: form(fields) });

  /** Goes as far as the consent page. It follows no redirect to a client. */
  async function begin(fields: Fields) {
    const cookies: string[] = [];
    const visit = async (url: string, init: RequestInit = {}) => {
      const { pathname, search } = new URL(url, address);
      const headers = {
        accept: "text/html",
        cookie: cookies.map((it) => it.split(";")[0]).join("; "),
        ...init.headers,
      };
      const response = await fetch(address + pathname + search, { ...init, headers, redirect: "manual" });
      cookies.push(...response.headers.getSetCookie());
      return response;
    };
    const code_challenge = createHash("sha256").update(VERIFIER).digest("base64url");
    const usual = { response_type: "code", redirect_uri: CALLBACK, code_challenge, code_challenge_method: "S256" };
    const response = await visit(`/oauth/authorize?${form({ ...usual, ...fields })}`);
    const location = response.headers.get("location");
    const answer = (given: Fields, headers = {}) => visit(location, { method: "POST", body: form(given), headers });
    const allow = async (key: string) => {
      const resumed = await visit((await answer({ key, decision: "allow" })).headers.get("location"));
      return new URL(resumed.headers.get("location")).searchParams;
    };
    return { response, location, cookies, visit, answer, allow };
  }

  async function signIn(key: string, fields: Fields = {}) {
    const client_id = fields.client_id ?? (await register()).client_id;
    const code = (await (await begin({ ...fields, client_id })).allow(key)).get("code");
    const { resource, client_secret } = fields;
    const redeem = (changes: Fields = {}) =>
      token({
        grant_type: "authorization_code",
        code_verifier: VERIFIER,
        code,
        client_id,
        client_secret,
        resource,
        ...changes,
      });
    const tokens = await redeem();
    const refresh = (changes: Fields = {}) =>
      token({ grant_type: "refresh_token", refresh_token: tokens.refresh_token, client_id, client_secret, ...changes });
    return { ...tokens, client_id, code, redeem, refresh };
  }

  /** The status that the MCP endpoint gives a token. */
  async function statusOf(bearer: string) {
    const response = await fetch(`${address}/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${bearer}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
    });
    await response.text();
    return response.status;
  }

  const revoke = (fields: Fields) => post("/oauth/revoke", { body: form(fields) });
  return { register, token, begin, signIn, revoke, statusOf };
}
