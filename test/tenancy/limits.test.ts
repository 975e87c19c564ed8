import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Allowances, readLimits } from "../../server/tenancy/allowances.ts";
import { download, temporaryFolder } from "../support/galley.ts";
import { startSignedIn } from "../support/signed-in.ts";
import { openTestStore } from "../support/stores.ts";
import { addFile, postFile, viewCall } from "./world.ts";

const NONE = readLimits({}, { hasSignIn: false });
const MIB = 2 ** 20;

afterEach(() => vi.useRealTimers());

async function start(env: Record<string, string>) {
  const server = await startSignedIn({ env });
  onTestFinished(() => server.close());
  const join = async (workspace: string) => server.connect(await server.createKey(workspace));
  return { north: await join("north"), south: await join("south") };
}

test("limits are on with sign-in and off without, unless they are set", () => {
  expect(Object.values(NONE)).toEqual([Infinity, Infinity, Infinity]);
  expect(Object.values(readLimits({}, { hasSignIn: true })).every(Number.isFinite)).toBe(true);
  expect(readLimits({ GALLEY_STORAGE_MIB: " 5 " }, { hasSignIn: false }).storedBytes).toBe(5 * MIB);
  expect(readLimits({ GALLEY_CALLS_AT_ONCE: "Off" }, { hasSignIn: true }).callsAtOnce).toBe(Infinity);
  for (const text of ["0", "-1", "5GB", "1.5"]) {
    expect(() => readLimits({ GALLEY_STORAGE_MIB: text }, { hasSignIn: true })).toThrow("GALLEY_STORAGE_MIB");
  }
});

test("a call that waits as long as its refusal said gets in", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const allowances = new Allowances(undefined, { ...NONE, callsPerMinute: 6 });
  const call = () => allowances.spend("north", "calls", async () => "done");
  for (let count = 0; count < 6; count++) await call();
  await expect(call()).rejects.toMatchObject({ code: "busy", retryAfterSeconds: 10 });
  vi.advanceTimersByTime(9000);
  await expect(call()).rejects.toMatchObject({ code: "busy" });
  vi.advanceTimersByTime(1001);
  expect(await call()).toBe("done");
});

test("past its rate a workspace is refused, while another and its own customers go on", async () => {
  const { north, south } = await start({ GALLEY_CALLS_PER_MINUTE: "2" });
  const { url, view_url, document_id } = await north.ok("render_pdf", { markdown: "One" });
  await north.ok("list_documents");
  expect(await north.refused("list_documents")).toMatch(/2 calls a minute\. Try again in \d+ seconds\. \[busy\]/);
  await south.ok("list_documents");
  expect((await viewCall(view_url, "get_document", { document_id })).structuredContent.document_id).toBe(document_id);
  await download(url);
  const third = await fetch(url);
  expect([third.status, Number(third.headers.get("retry-after")) > 0]).toEqual([429, true]);
});

test("a view link's holder cannot use up the workspace's own calls", async () => {
  const { north } = await start({ GALLEY_CALLS_PER_MINUTE: "2" });
  const { view_url, document_id } = await north.ok("render_pdf", { markdown: "One" });
  const read = async () => (await viewCall(view_url, "get_document", { document_id })).content[0].text;
  expect([await read(), await read(), await read()].map((text) => text.includes("[busy]"))).toEqual([
    false,
    false,
    true,
  ]);
  await north.ok("list_documents");
});

test("calls at once are counted for each workspace, and long polls apart from the rest", async () => {
  const allowances = new Allowances(undefined, { ...NONE, callsAtOnce: 1 });
  const call = (workspace = "north", traffic = "calls") => allowances.spend(workspace, traffic, async () => "done");
  const failing = allowances.spend("north", "calls", async () => {
    await null;
    await expect(call()).rejects.toMatchObject({ code: "busy", retryAfterSeconds: 1 });
    expect(await call("south")).toBe("done");
    throw new Error("ended");
  });
  await expect(failing).rejects.toThrow("ended");
  expect(await call()).toBe("done");

  const { north } = await start({ GALLEY_CALLS_AT_ONCE: "1" });
  const { document_id } = await north.ok("render_pdf", { markdown: "One" });
  const polls = [1, 2].map(() => north.call("watch_document", { document_id, after: 1 }));
  expect((await Promise.race(polls)).content[0].text).toContain("1 call at once");
  await north.ok("render_pdf", { document_id, markdown: "Two" });
  expect((await Promise.all(polls)).map((poll) => poll.structuredContent?.revision)).toContain(2);
});

test("a full workspace stores nothing more, still reads and deletes, and is freed by deleting", async () => {
  const { north, south } = await start({ GALLEY_STORAGE_MIB: "1" });
  const text = randomBytes(600_000).toString("hex");
  const { document_id, url } = await north.ok("render_pdf", { markdown: "One" });
  const small = await north.ok("create_template", { name: "Small", html: "<p>{{name}}</p>" });
  const { upload_url } = await north.ok("add_file");
  const part = { total_bytes: 4 * MIB, bytes: randomBytes(MIB / 2).toString("base64") };
  const fillers = {
    file: async () => ["delete_document", { document_id: await addFile(north, "a.csv", `a\n${text}\n`) }],
    document: async () => [
      "delete_document",
      { document_id: (await north.ok("render_pdf", { html: `<p>a<!-- ${text} -->` })).document_id },
    ],
    upload: async () => {
      const { upload_id } = await north.ok("upload_pdf_part", { ...part, offset: 0 });
      await north.ok("upload_pdf_part", { ...part, upload_id, offset: MIB / 2 });
      return ["delete_document", { document_id: upload_id }];
    },
    template: async () => [
      "delete_template",
      { template_id: (await north.ok("create_template", { name: "Large", html: text })).id },
    ],
    batch: async () => {
      const batch = await north.ok("render_batch", { template_id: "invoice", rows: [{ notes: text }] });
      return ["delete_document", { document_id: batch.batch_id }];
    },
  };
  for (const fill of Object.values(fillers)) {
    const [remover, input] = await fill();
    for (const [tool, growth] of [
      ["render_pdf", { markdown: "More" }],
      ["render_batch", { template_id: small.id, rows: [{ name: "a" }] }],
      ["create_template", { name: "More", html: "a" }],
      ["add_file", {}],
    ]) {
      expect(await north.refused(tool, growth)).toMatch(/This workspace is full.*limit is 1 MiB.*\[too_large\]/);
    }
    expect(await (await postFile(upload_url, "a.csv", "a\n1\n")).text()).toContain("This workspace is full");
    await Promise.all([north.ok("display_pdf", { document_id }), north.ok("share_document", { document_id })]);
    await Promise.all([download(url), south.ok("render_pdf", { markdown: "Mine" })]);
    await north.ok(remover, input);
    await north.ok("render_pdf", { markdown: "More" });
  }
});

test("processes share one count, which takes a blob once and outlasts a late write for a deleted document", async () => {
  const folder = temporaryFolder();
  const [one, other] = [await openTestStore(folder), await openTestStore(folder)];
  const key = { workspace: "north", id: "doc_1" };
  const write = (store, name: string, size: number) => store.blobs.write(key, new Map([[name, Buffer.alloc(size)]]));
  const used = async () => {
    // In turn: within one process, a SQLite connection that waits for a lock blocks the one that holds it.
    for (const { tenancy } of [one, other]) await tenancy.usage.flush();
    return other.tenancy.usage.bytesOf("north");
  };
  try {
    await Promise.all([write(one, "a", 100), write(other, "a", 100), write(one, "b", 1)]);
    expect(await used()).toBe(101);
    await write(other, "b", 50);
    expect(await used()).toBe(150);
    expect(await other.tenancy.usage.bytesOf("south")).toBe(0);
    await other.blobs.removeAll(key);
    expect(await used()).toBe(0);

    await write(one, "c", 7);
    await other.blobs.removeAll(key);
    await one.files.reserve({ ...key, id: "file_1" }, "9999");
    await one.blobs.write({ ...key, id: "file_1" }, new Map([["a", Buffer.alloc(3)]]));
    await used();
    await other.tenancy.usage.dropOrphans("north", new Date(Date.now() + 1));
    expect(await used()).toBe(3);
  } finally {
    await Promise.all([one.close(), other.close()]);
    rmSync(folder, { recursive: true });
  }
});
