import { afterAll, beforeAll, expect, test } from "vitest";
import { type Galley, startGalley } from "../support/galley.ts";
import { opened, sheets } from "./samples.ts";

let one: Galley;
let other: Galley;
beforeAll(async () => {
  one = await startGalley();
  other = await startGalley({ transport: "http", dataDir: one.dataDir });
});
afterAll(async () => {
  await other.close();
  await one.close();
});

function rotate(galley: Galley, id: string, rest = {}) {
  return galley.ok("edit_pdf", {
    document_id: id,
    operations: [{ type: "rotate_pages", pages: [2], degrees: 90 }],
    ...rest,
  });
}

async function timed<Result>(call: Promise<Result>) {
  const start = performance.now();
  return { result: await call, ms: performance.now() - start };
}

test("an edit through one process answers a watch in another", async () => {
  const id = await opened(one, await sheets(2));
  const watch = timed(other.ok("watch_document", { document_id: id, after: 1 }));
  await other.ok("read_history", { document_id: id });
  await rotate(one, id);
  const { result, ms } = await watch;
  expect(result).toMatchObject({ revision: 2, news: { by: "agent", edited: true, focus: { page: 2 } } });
  expect(ms).toBeLessThan(15_000);
});

test("with no news it answers when the wait is over", async () => {
  const id = await opened(one, await sheets(2));
  const { result, ms } = await timed(one.ok("watch_document", { document_id: id, after: 1, wait_ms: 700 }));
  expect(result).toEqual({ revision: 1 });
  expect(ms).toBeGreaterThan(650);
  expect(await one.refused("watch_document", { document_id: id, after: 1, wait_ms: 60_000 })).toContain("wait_ms");
  expect(await one.refused("watch_document", { document_id: "doc_none", after: 1 })).toContain("[not_found]");
});

test("only eight calls wait for one document, and cancelling one frees its place", async () => {
  const id = await opened(one, await sheets(2));
  const watch = (waitMs: number) => ({ document_id: id, after: 1, wait_ms: waitMs });
  const cancel = new AbortController();
  const held = Array.from({ length: 8 }, () =>
    one.client
      .callTool({ name: "watch_document", arguments: watch(20_000) }, { signal: cancel.signal })
      .catch(() => "cancelled"),
  );
  await one.ok("read_history", { document_id: id });
  expect((await timed(one.ok("watch_document", watch(20_000)))).ms).toBeLessThan(10_000);
  cancel.abort();
  expect(await Promise.all(held)).toEqual(Array(8).fill("cancelled"));
  await one.ok("read_history", { document_id: id });
  expect((await timed(one.ok("watch_document", watch(600)))).ms).toBeGreaterThan(550);
});

test("a waiting call does not hold up the server's shutdown", async () => {
  const leaving = await startGalley({ transport: "http", dataDir: one.dataDir });
  const id = await opened(one, await sheets(2));
  const watch = leaving.call("watch_document", { document_id: id, after: 1 }).catch(() => undefined);
  await leaving.ok("read_history", { document_id: id });
  expect((await timed(leaving.close())).ms).toBeLessThan(10_000);
  await watch;
});

test("the history comes in pages, newest first, and says who made each revision", async () => {
  const id = await opened(one, await sheets(2));
  await rotate(one, id);
  await rotate(other, id, { by: "person" });
  const list = async (rest) =>
    (await one.ok("read_history", { document_id: id, limit: 2, ...rest })).revisions.map(({ revision, by }) => [
      revision,
      by,
    ]);
  expect(await list({})).toEqual([
    [3, "person"],
    [2, "agent"],
  ]);
  expect(await list({ up_to: 1 })).toEqual([[1, "person"]]);
});
