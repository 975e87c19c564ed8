import { createRemoteJWKSet, jwtVerify } from "jose";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { callerOf } from "../../server/auth/oauth/rates.ts";
import { openTestBacking } from "../support/stores.ts";
import { CALLBACK, flowAt, type Replicas, startReplicas } from "./flow.ts";

const documentFor = (path: string) => ({ client_id: `https://app.test${path}`, redirect_uris: [CALLBACK] });
const documents = {
  "/flaky.json": documentFor("/flaky.json"),
  "/other.json": documentFor("/flaky.json"),
  "/large.json": { ...documentFor("/large.json"), padding: "x".repeat(20_000) },
};

let galley: Replicas;
let flow: ReturnType<typeof flowAt>;
let backing: Awaited<ReturnType<typeof openTestBacking>>;
let key: string;
beforeAll(async () => {
  galley = await startReplicas(documents);
  flow = flowAt(galley);
  key = await galley.createKey();
  backing = await openTestBacking(galley.dataDir);
});
afterAll(async () => {
  await backing.close();
  await galley.close();
});

const records = () => backing.db.selectFrom("oauth_records").selectAll().execute();
const errorOf = ({ location }) => new URL(location).searchParams.get("error");

test.each(["oauth-authorization-server", "openid-configuration"])("%s says what hosts look for", async (name) => {
  expect(await (await fetch(`${galley.origin}/.well-known/${name}`)).json()).toMatchObject({
    issuer: galley.origin,
    registration_endpoint: `${galley.origin}/oauth/register`,
    revocation_endpoint: `${galley.origin}/oauth/revoke`,
    code_challenge_methods_supported: ["S256"],
    response_types_supported: ["code"],
    grant_types_supported: ["authorization_code", "refresh_token"],
    token_endpoint_auth_methods_supported: expect.arrayContaining(["none"]),
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  });
});

test("an ID token from one replica verifies with the other's keys", async () => {
  const { id_token } = await flowAt(galley.replicas[0]).signIn(key, { scope: "openid" });
  const keys = createRemoteJWKSet(new URL("/oauth/jwks", galley.replicas[1].address));
  expect((await jwtVerify(id_token, keys)).payload.iss).toBe(galley.origin);
});

describe("what a client asks for", () => {
  test.each([
    {},
    { scope: "claudeai" },
    { scope: "offline_access" },
    { scope: "openid email profile", nonce: "n" },
    { scope: "mcp:tools", nonce: "n", prompt: "select_account" },
    { resource: "/mcp" },
    { resource: "/mcp/" },
    { resource: "" },
  ])("%j gives full access and a refresh token", async (asked) => {
    const fields = { ...asked, resource: asked.resource === undefined ? undefined : galley.origin + asked.resource };
    const refreshed = await (await flow.signIn(key, fields)).refresh(fields);
    expect(refreshed.scope.split(" ")).toContain("full");
    expect(await flow.statusOf(refreshed.access_token)).toBe(200);
  });

  test("the narrower of the key's scope and the client's holds", async () => {
    const renderKey = await galley.createKey("default", "render");
    for (const grant of [
      await flow.signIn(renderKey, { scope: "full" }),
      await flow.signIn(key, { scope: "render" }),
    ]) {
      const { scope, access_token } = await grant.refresh({ scope: "full" });
      expect([grant.scope, scope]).toEqual(["render", "render"]);
      expect(await (await galley.connect(access_token)).refused("list_documents")).toContain("[forbidden]");
    }
  });

  test.each([
    [{ code_challenge: undefined, code_challenge_method: undefined }, "invalid_request"],
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ resource: "https://other.test/mcp" }, "invalid_target"],
    [{ prompt: "none" }, "login_required"],
  ])("%j is refused", async (fields, error) => {
    const { client_id } = await flow.register({ token_endpoint_auth_method: "client_secret_post" });
    expect(errorOf(await flow.begin({ client_id, ...fields }))).toBe(error);
  });

  test("only a loopback redirect may differ from the registered one, and only in its port", async () => {
    const { client_id } = await flow.register({ redirect_uris: ["http://127.0.0.1:1234/cb", CALLBACK] });
    const statusOf = async (redirect_uri: string) => (await flow.begin({ client_id, redirect_uri })).response.status;
    expect(await statusOf("http://127.0.0.1:4321/cb")).toBe(303);
    expect(await statusOf("http://127.0.0.1:1234/other")).toBe(400);
    expect(await statusOf("https://app.test:8443/callback")).toBe(400);
  });
});

describe("tokens", () => {
  test("a code needs its verifier, and a second use ends its grant", async () => {
    const grant = await flow.signIn(key);
    expect((await grant.redeem({ code_verifier: "w".repeat(50) })).error).toBe("invalid_grant");
    expect(await flow.statusOf(grant.access_token)).toBe(200);
    expect((await grant.redeem()).error).toBe("invalid_grant");
    expect(await flow.statusOf(grant.access_token)).toBe(401);
  });

  test("reusing a refresh token ends its grant and no other", async () => {
    const grant = await flow.signIn(key);
    const other = await flow.signIn(key, { client_id: grant.client_id });
    const next = await grant.refresh();
    expect((await grant.refresh()).error).toBe("invalid_grant");
    expect((await grant.refresh({ refresh_token: next.refresh_token })).error).toBe("invalid_grant");
    expect([await flow.statusOf(next.access_token), await flow.statusOf(other.access_token)]).toEqual([401, 200]);
  });

  test("refreshes that race on two replicas leave no token alive", async () => {
    for (let round = 0; round < 5; round++) {
      const grant = await flow.signIn(key);
      const answers = await Promise.all(Array.from({ length: 4 }, () => grant.refresh()));
      expect(answers.filter(({ error }) => error === "invalid_grant").length).toBeGreaterThanOrEqual(3);
      for (const { access_token } of answers) expect(await flow.statusOf(access_token)).toBe(401);
    }
  });

  test.each(["access_token", "refresh_token"])(
    "revoking the %s ends the grant, for its own client only",
    async (kind) => {
      const grant = await flow.signIn(key);
      await flow.revoke({ token: grant[kind], client_id: (await flow.register()).client_id });
      expect(await flow.statusOf(grant.access_token)).toBe(200);
      expect((await flow.revoke({ token: grant[kind], client_id: grant.client_id })).status).toBe(200);
      expect(await flow.statusOf(grant.access_token)).toBe(401);
      expect((await grant.refresh()).error).toBe("invalid_grant");
    },
  );

  test("revoking a key ends its grants on every replica", async () => {
    const doomed = await galley.createKey("default", "full", "doomed");
    const grant = await flow.signIn(doomed);
    const statuses = () =>
      Promise.all(galley.replicas.flatMap((replica) => [doomed, grant.access_token].map(flowAt(replica).statusOf)));
    expect(await statuses()).toEqual([200, 200, 200, 200]);
    await galley.cli("keys", "revoke", "doomed");
    expect(await statuses()).toEqual([401, 401, 401, 401]);
    expect((await grant.refresh()).error).toBe("invalid_grant");
  });

  test("only an access token for this address opens the endpoint", async () => {
    const grant = await flow.signIn(key);
    expect([await flow.statusOf(grant.refresh_token), await flow.statusOf(grant.code)]).toEqual([401, 401]);
    expect((await grant.refresh({ resource: "https://other.test/mcp" })).error).toBe("invalid_target");
    const elsewhere = await galley.start("https://elsewhere.test");
    const status = await flowAt(elsewhere).statusOf(grant.access_token);
    await elsewhere.close();
    expect(status).toBe(401);
  });

  test("the store holds no key, token, code or client secret", async () => {
    const { client_id, client_secret } = await flow.register({ token_endpoint_auth_method: "client_secret_post" });
    const grant = await flow.signIn(key, { client_id, client_secret });
    expect((await grant.refresh({ client_secret: "wrong" })).error).toBe("invalid_client");
    const stored = JSON.stringify([await records(), await backing.db.selectFrom("api_keys").selectAll().execute()]);
    expect(stored).toContain(client_id);
    for (const secret of [key, client_secret, grant.code, grant.access_token, grant.refresh_token]) {
      expect(stored).not.toContain(secret);
    }
  });

  test("what has expired is refused, then swept", async () => {
    const grant = await flow.signIn(key);
    const expires_at = new Date(0).toISOString();
    await backing.db.updateTable("oauth_records").set({ expires_at }).where("kind", "=", "AccessToken").execute();
    expect(await flow.statusOf(grant.access_token)).toBe(401);
    expect(await flow.statusOf((await grant.refresh()).access_token)).toBe(200);
    expect((await records()).filter((record) => record.expires_at === expires_at)).toEqual([]);
  });
});

describe("metadata documents", () => {
  test.each(["/other.json", "/large.json", "/missing.json"])("%s names no client", async (path) => {
    const { response, location } = await flow.begin({ client_id: `https://app.test${path}` });
    expect([response.status, location]).toEqual([400, null]);
  });

  test("a refresh on a new replica survives the document's outage", async () => {
    const { client_id, refresh_token } = await flow.signIn(key, { client_id: "https://app.test/flaky.json" });
    delete documents["/flaky.json"];
    const asked = galley.web.seen.paths.length;
    const fresh = await galley.start();
    const { status } = await flowAt(fresh).token({ grant_type: "refresh_token", client_id, refresh_token });
    await fresh.close();
    expect([status, galley.web.seen.paths.slice(asked)]).toEqual([200, ["/flaky.json"]]);
  });
});

describe("registration", () => {
  test.each([
    { redirect_uris: ["http://app.test/callback"] },
    { redirect_uris: ["javascript:alert(1)"] },
    { redirect_uris: [] },
    { redirect_uris: Array.from({ length: 21 }, (_, index) => `${CALLBACK}/${index}`) },
  ])("bad redirects are refused (%#)", async (metadata) => {
    expect((await flow.register(metadata)).status).toBe(400);
  });

  test("fields that Galley does not use are ignored, and nothing is fetched", async () => {
    const asked = galley.web.seen.paths.length;
    const odd = {
      scope: "claudeai",
      grant_types: ["password"],
      sector_identifier_uri: "https://app.test/s",
      logo_uri: "",
    };
    const client = await flow.register({ ...odd, redirect_uris: ["cursor://editor/callback"] });
    expect(client).toMatchObject({ status: 201, grant_types: ["authorization_code", "refresh_token"] });
    expect(galley.web.seen.paths.length).toBe(asked);
  });

  test("a client is kept for a week, or a year once it is used", async () => {
    const { client_id } = await flow.register();
    const daysLeft = async () => {
      const { expires_at } = (await records()).find(({ kind, body }) => kind === "Client" && body.includes(client_id));
      return Math.round((Date.parse(expires_at) - Date.now()) / 86_400_000);
    };
    expect(await daysLeft()).toBe(7);
    await flow.signIn(key, { client_id });
    expect(await daysLeft()).toBe(365);
  });

  test("a flood pushes out the oldest unused clients, and no used one", async () => {
    const [unused, grant] = [await flow.register(), await flow.signIn(key)];
    const expires_at = new Date(Date.now() + 7 * 86_400_000).toISOString();
    const flood = Array.from({ length: 5000 }, (_, id) => ({ kind: "Client", id: `${id}`, body: "{}", expires_at }));
    await backing.db.insertInto("oauth_records").values(flood).execute();
    const { client_id } = await flow.register();
    const waiting = (await records()).filter(({ kind, consumed_at }) => kind === "Client" && !consumed_at);
    expect(waiting.length).toBe(5000);
    expect((await flow.begin({ client_id: unused.client_id })).response.status).toBe(400);
    expect((await flow.begin({ client_id })).response.status).toBe(303);
    expect((await grant.refresh()).status).toBe(200);
  });

  test("its size is bounded", async () => {
    expect((await flow.register({ client_name: "x".repeat(20_000) })).status).toBe(413);
  });
});

describe("rates, across replicas", () => {
  beforeEach(async () => void (await backing.db.deleteFrom("attempts").execute()));

  const send = async (path: string, from: string, body?: string | URLSearchParams) => {
    const headers = {
      "x-forwarded-for": from,
      ...(typeof body === "string" && { "content-type": "application/json" }),
    };
    const response = await fetch(galley.origin + path, { method: body ? "POST" : "GET", headers, body });
    await response.text();
    return response.status;
  };
  const register = (from: string) => send("/oauth/register", from, JSON.stringify({ redirect_uris: [CALLBACK] }));
  const noisy = <Result>(step: (from: string, index: number) => Promise<Result>) =>
    Promise.all(Array.from({ length: 33 }, (_, index) => step(`198.51.100.${index}, 192.0.2.1`, index)));

  test.each([
    ["registration", register, 201],
    ["authorization", (from: string) => send("/oauth/authorize", from), 400],
  ] as const)("a noisy caller uses up its own share of %s, and no more", async (name, step, usual) => {
    expect((await noisy(step)).sort()).toEqual([...Array(30).fill(usual), 429, 429, 429]);
    expect(await step("192.0.2.2")).toBe(usual);
    const shared = backing.db.selectFrom("attempts").select("count").where("name", "=", name);
    expect(await shared.execute()).toEqual([{ count: 31 }]);
  });

  test("so too with metadata documents", async () => {
    const name = (from: string, index: number) => {
      const form = { grant_type: "refresh_token", client_id: `https://app.test/${index}.json` };
      return send("/oauth/token", from, new URLSearchParams(form));
    };
    const before = galley.web.seen.paths.length;
    await noisy(name);
    await name("192.0.2.2", 99);
    expect(galley.web.seen.paths.length - before).toBe(31);
  });

  test("all callers together have a limit too", async () => {
    await register("192.0.2.1");
    await backing.db.updateTable("attempts").set({ count: 299 }).where("name", "=", "registration").execute();
    expect([await register("192.0.2.2"), await register("192.0.2.3"), await register("")]).toEqual([201, 429, 429]);
  });

  test.each([
    ["192.0.2.1", "192.0.2.1:4711"],
    ["192.0.2.1", "::ffff:192.0.2.1"],
    ["2001:db8:0:1::1", "[2001:db8:0:1:ffff::2]:4711"],
  ])("%s and %s are one caller", (one, other) => {
    expect(callerOf(other)).toBe(callerOf(one));
    expect([undefined, callerOf("2001:db8:0:2::1"), callerOf("192.0.2.2")]).not.toContain(callerOf(one));
  });
});
