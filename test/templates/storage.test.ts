import { rmSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { LIMITS } from "../../shared/limits.ts";
import { temporaryFolder } from "../support/galley.ts";
import { openTestStore } from "../support/stores.ts";

const folder = temporaryFolder();
const store = await openTestStore(folder);
afterAll(() => store.close().then(() => rmSync(folder, { recursive: true })));

test("a workspace sees only its own library", async () => {
  const entry = { id: "tmpl_1", shelf: "template", handle: "note", name: "Note", version: 1 } as const;
  await store.library("a").change((library) => library.write(entry, { html: "a" }, ["bank"]));
  const other = store.library("b");
  await other.remove(entry.id);
  expect([await other.find(["template"], "note"), await other.read(entry)]).toEqual([undefined, undefined]);
  expect([await other.list(["template"], "", 9), await other.usersOf(["bank"])]).toEqual([[], []]);
  expect(await store.library("a").usersOf(["bank"])).toEqual([entry]);
});

test("the log keeps each workspace's newest records", async () => {
  const add = (workspace: string, count: number, at = new Date().toISOString()) => {
    const record = { id: `log_${100_000 + count}`, created_at: at, status: "success", duration_ms: 1 };
    store.logs.add(workspace, record, expect.unreachable);
  };
  add("quiet", 1);
  add("quiet", 0, "2020-01-01T00:00:00.000Z");
  for (let count = 0; count < LIMITS.logRecords + 5; count++) add("busy", count);
  const kept = await store.logs.list("busy", { limit: 2 * LIMITS.logRecords });
  expect([kept.length, kept.at(-1).id]).toEqual([LIMITS.logRecords, "log_100005"]);
  expect(await store.logs.list("quiet", { limit: 9 })).toMatchObject([{ id: "log_100001" }]);
});
