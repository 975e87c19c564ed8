import { afterAll, beforeAll, expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { type SignedIn, startSignedIn } from "../support/signed-in.ts";

let galley: SignedIn;
beforeAll(async () => {
  galley = await startSignedIn();
});
afterAll(() => galley.close());

test("a key is a bearer token that reaches its own workspace", async () => {
  const [acme, other] = await Promise.all(
    ["acme", "other"].map(async (name) => galley.connect(await galley.createKey(name))),
  );
  const { document_id, url } = await acme.ok("render_pdf", { html: "<p>Hello" });
  expect(url.startsWith(`${galley.origin}/pdf/`)).toBe(true);
  expect((await download(url)).subarray(0, 4).toString()).toBe("%PDF");
  expect(await other.refused("get_document", { document_id })).toContain("[not_found]");
  await expect(galley.connect("galley_wrong")).rejects.toThrow();
});
