import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type SignedIn, startSignedIn } from "../support/signed-in.ts";
import { decide, launchOffline } from "./browser.ts";
import { CALLBACK, flowAt, VERIFIER } from "./flow.ts";

let galley: SignedIn;
let browser: Browser;
let flow: ReturnType<typeof flowAt>;
let key: string;
let client_id: string;
beforeAll(async () => {
  [galley, browser] = await Promise.all([startSignedIn(), launchOffline()]);
  flow = flowAt(galley);
  key = await galley.createKey();
  ({ client_id } = await flow.register({ client_name: "Ledger" }));
});
afterAll(() => Promise.all([galley.close(), browser.close()]));

async function open(page: Page, clientId = client_id) {
  await page.goto((await flow.begin({ client_id: clientId, state: "s" })).response.url);
  return page;
}

test.each([
  ["light", 900],
  ["dark", 320],
] as const)("the page is accessible in the %s theme at %i px, with a wrong key too", async (colorScheme, width) => {
  const page = await open(await browser.newPage({ colorScheme, viewport: { width, height: 760 } }));
  const faults = async () => {
    await page.evaluate(axe.source);
    return page.evaluate(async () => [
      ...(await window.axe.run()).violations.map(({ id }) => id),
      ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
    ]);
  };
  expect(await faults()).toEqual([]);
  await page.getByLabel("Galley key").fill("galley_wrong");
  await page.getByRole("button", { name: "Allow" }).click();
  expect(await page.getByRole("alert").innerText()).toContain("not a key of this server");
  expect(await faults()).toEqual([]);
  expect((await decide(page, CALLBACK, ` ${key} `)).has("code")).toBe(true);
});

test("a client's name stays text, and is called unverified", async () => {
  const client = await flow.register({ client_name: '<img src=x> "Claude"\u202e\n& co' });
  const page = await open(await browser.newPage(), client.client_id);
  expect(await page.locator("dd").first().innerText()).toMatch(/^<img src=x> "Claude" & co\s+Unverified/);
  expect(await page.locator("img").count()).toBe(0);
});

test("Deny tells the client, and gives no code", async () => {
  const answer = await decide(await open(await browser.newPage()), CALLBACK, undefined);
  expect(Object.fromEntries(answer)).toMatchObject({ error: "access_denied", state: "s", iss: galley.origin });
  expect(answer.has("code")).toBe(false);
});

test("a client that asks for its code in a form gets it", async () => {
  const page = await browser.newPage();
  await page.goto((await flow.begin({ client_id, response_mode: "form_post" })).response.url);
  const sent = page.waitForRequest(CALLBACK);
  await page.getByLabel("Galley key").fill(key);
  await page.keyboard.press("Enter");
  expect((await sent).postDataJSON()).toHaveProperty("code");
});

test("one browser is asked each time, and each grant reaches its own key's workspace", async () => {
  const context = await browser.newContext();
  const tabs = [await open(await context.newPage()), await open(await context.newPage())];
  const keys = [await galley.createKey("north"), await galley.createKey("south"), key];
  const connections = [];
  for (const [index, each] of keys.entries()) {
    const code = (await decide(tabs[index] ?? (await open(await context.newPage())), CALLBACK, each)).get("code");
    const tokens = await flow.token({ grant_type: "authorization_code", code, client_id, code_verifier: VERIFIER });
    connections.push(await galley.connect(tokens.access_token));
  }
  await (await galley.connect(keys[1])).ok("render_pdf", { html: "<p>South" });
  const lists = await Promise.all(connections.map((connection) => connection.ok("list_documents")));
  expect(lists.map(({ documents }) => documents.length)).toEqual([0, 1, 0]);
});

test("after five wrong keys, a sign-in takes none", async () => {
  const { answer } = await flow.begin({ client_id });
  const statuses = [];
  for (const tried of [..."abcde", key]) statuses.push((await answer({ key: tried })).status);
  expect(statuses).toEqual([403, 403, 403, 403, 429, 429]);
});

test("the page cannot be framed, and takes no answer from another site, browser or sign-in", async () => {
  const [mine, theirs] = [await flow.begin({ client_id }), await flow.begin({ client_id })];
  expect((await mine.visit(mine.location)).headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  expect((await mine.answer({ key }, { origin: "https://other.test" })).status).toBe(403);
  expect((await mine.answer({ key }, { cookie: "" })).status).toBe(400);
  expect((await theirs.visit(mine.location)).status).toBe(400);
  expect((await mine.allow(key)).has("code")).toBe(true);
  expect(await (await mine.visit(mine.location)).text()).toContain("This sign-in has ended");
});

test("the pages that links open still post to the server", async () => {
  const connection = await galley.connect(key);
  const page = await browser.newPage();
  await page.goto((await connection.ok("render_pdf", { html: "<p>Hello" })).view_url);
  await page.getByRole("button", { name: "Adjust", disabled: false }).waitFor();
  await page.goto((await connection.ok("add_file")).upload_url);
  await page.locator("input").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("a,b\n1,2") });
  await page.getByRole("button", { name: "Send" }).click();
  await page.waitForSelector("text=Galley has your file");
  expect(await page.title()).toBe("Galley has your file");
});
