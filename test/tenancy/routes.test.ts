// Every route and link is tried from another workspace, and then by the owner.
import { Hono } from "hono";
import { afterAll, expect, test, vi } from "vitest";
import { listen } from "../../server/http/listen.ts";
import { OPEN_ROUTES, ROUTES } from "../../server/rest/table.ts";
import { startServices } from "../support/in-process.ts";
import { gather } from "./parties.ts";
import { LINK_CASES, OTHER_PATHS, REST_CASES } from "./route-cases.ts";
import { furnish, postFile, survey } from "./world.ts";

const { server, owner, renderKey, stranger, world, expectNoPath, expectNothingPrivate } = await gather();
const theirWorld = await furnish(await server.connect(await server.createKey("east")), 100);
afterAll(() => server.close());

const IDS = {
  ":document_id": async () => (await world.fresh.document()).document_id,
  ":template_id": async () => (await world.fresh.template()).id,
  ":component_id": async () => (await world.fresh.component()).id,
  ":file_id": () => world.fresh.table(),
  ":batch_id": async () => (await world.fresh.batch()).batch_id,
};

const named = ({ method, path }: { method: string; path: string }) => `${method} ${path}`;

test("every route has a case", async () => {
  expect([...new Set(REST_CASES.map(({ route }) => route))].sort()).toEqual(ROUTES.map(named).sort());

  const { services, close } = await startServices(async () => ({ failure: "unused" }));
  const mounted = vi.spyOn(Hono.prototype, "route");
  const signIn = { publicUrl: "http://127.0.0.1", clientDocuments: false };
  (await listen(services, { host: "127.0.0.1", port: 0, withMcp: true, signIn })).close();
  const app = mounted.mock.contexts.at(-1) as Hono;
  mounted.mockRestore();
  await close();
  const routes = [...app.routes, ...OPEN_ROUTES.map(({ method, path }) => ({ method, path: `/api/v1${path}` }))];
  const rest = routes.filter(({ path }) => !OTHER_PATHS.some((pattern) => pattern.test(path)));
  expect([...new Set(rest.map(named))].sort()).toEqual(Object.keys(LINK_CASES).sort());
});

test.each(REST_CASES)("$route, case %#", async ({ route, body, shows, ...expected }) => {
  const [method, pattern] = route.split(" ");
  const parts = await Promise.all(pattern.split("/").map((part) => IDS[part]?.() ?? part));
  const send = async (key: string) => {
    const response = await fetch(`${server.origin}/api/v1${parts.join("/")}`, {
      method,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: body && JSON.stringify(body(world)),
    });
    return { status: response.status, text: await response.text() };
  };
  const before = await survey(owner, world);
  expect((await send("none")).status).toBe(401);
  const tried = await send(stranger.key);
  expect(tried.status, tried.text).toBe(expected.stranger ?? 404);
  expectNothingPrivate(tried, shows);
  expect(await survey(owner, world)).toEqual(before);

  const limited = await send(renderKey.key);
  expect(limited.status, limited.text).toBe(expected.renderKey ?? 403);

  const owned = await send(owner.key);
  expect(owned.status, owned.text).toBeOneOf([200, 201]);
  if (shows) expect(owned.text).toContain(shows);
  expectNoPath(owned);
});

test.each(Object.entries(LINK_CASES))("%s takes no part of another link", async (route, linkOf) => {
  const [ours, theirs] = [await linkOf(world), await linkOf(theirWorld)];
  const tokenOf = (url: string) => /\w+(\.[\w-]+){5}/.exec(url.slice(server.origin.length))[0];
  const open = async (url: string) => {
    const request = { method: "POST", body: JSON.stringify({ document_id: world.document.document_id }) };
    const response = await (route.startsWith("POST /upload")
      ? postFile(url, "a.csv", "a\n1\n")
      : fetch(url, route.startsWith("POST") ? request : {}));
    return { status: response.status, text: await response.text() };
  };
  const [ourParts, theirParts] = [tokenOf(ours).split("."), tokenOf(theirs).split(".")];
  const [id, workspace, signature] = [0, 4, 5];
  const mixed = [[id], [workspace], [id, workspace], [signature]].map((taken) =>
    theirParts.map((part, index) => (taken.includes(index) ? ourParts[index] : part)).join("."),
  );
  const forOtherUse = tokenOf(/\/(pdf|renders)\//.test(route) ? world.batch.totals_url : world.document.url);
  for (const token of [...mixed, forOtherUse]) {
    const tried = await open(ours.replace(tokenOf(ours), token));
    expect(tried.status).toBe(403);
    expectNothingPrivate(tried);
  }
  expect((await open(ours)).status).toBeOneOf([200, 303]);
});
