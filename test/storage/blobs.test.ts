import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { storeSettings } from "../../server/cli/store-settings.ts";
import { blobName } from "../../storage/file-blobs.ts";
import { S3Blobs } from "../../storage/s3-blobs.ts";
import { sweep, sweepIfDue } from "../../storage/sweep.ts";
import { KINDS, SERVICES } from "../support/stores.ts";
import {
  backingForTest,
  byHash,
  closedAfterTest,
  collect,
  folderForTest,
  keyOf,
  revision,
  storeForTest,
  times,
} from "./support.ts";

const TEXT = "0123456789";
const NAME = blobName(TEXT);

describe.each(KINDS)("%s", (kind) => {
  test("a blob is read whole and in ranges, and a missing one says so", async () => {
    const { blobs } = await backingForTest(kind);
    // These names are not hashes, so no cache answers.
    await blobs.write(
      keyOf(1),
      new Map([
        ["0", Buffer.from("old")],
        ["empty", Buffer.alloc(0)],
      ]),
    );
    await blobs.read(keyOf(1), "0");
    await blobs.write(keyOf(1), new Map([["0", Buffer.from(`--${TEXT}`).subarray(2)]]));
    expect([`${await blobs.read(keyOf(1), "0")}`, `${await blobs.read(keyOf(1), "empty")}`]).toEqual([TEXT, ""]);
    const ranges = [
      [2, 3],
      [8, 5],
      [10, 5],
      [3, 0],
    ].map(([offset, length]) => blobs.readRange(keyOf(1), "0", offset, length));
    expect((await Promise.all(ranges)).map(String)).toEqual(["234", "89", "", ""]);
    await expect(blobs.read(keyOf(1, "other"), "0")).rejects.toMatchObject({ code: "ENOENT" });
    await expect(blobs.readRange(keyOf(1), "1", 0, 1)).rejects.toMatchObject({ code: "ENOENT" });
  });

  test("more blobs than one page of a listing are removed, and no neighbour's", async () => {
    const { blobs } = await backingForTest(kind);
    await blobs.write(keyOf(1), new Map(times(1050, (offset) => [`${offset}`, Buffer.from("x")])));
    await blobs.write(keyOf(10), byHash(TEXT));
    expect(await collect(blobs.list(keyOf(1)))).toHaveLength(1050);
    await blobs.removeAll(keyOf(1));
    expect((await collect(blobs.list())).map(({ key }) => key.id).sort()).toEqual(["doc_10", "store"]);
  });

  test("a sweep removes only old blobs of documents that have no record", async () => {
    const folder = folderForTest();
    const [store, backing] = [await storeForTest(kind, folder), await backingForTest(kind, folder)];
    const ids = async () => (await collect(store.blobs.list())).map(({ key }) => key.id).sort();
    for (const id of ["kept", "orphan", "planned"]) await backing.blobs.write(keyOf(id), byHash(TEXT));
    await store.documents.append(keyOf("kept"), revision(1));
    const planned = { document_id: "doc_planned", position: 0, line: 1, identity: "", digest: "", state: "pending" };
    await store.batches.revise({ workspace: "default", id: "batch_1" }, "{}", { remove: [], add: [planned], move: [] });

    await backing.db.updateTable("pairing").set({ swept_at: 0 }).execute();
    await sweepIfDue(backing);
    expect(await ids()).toContain("doc_orphan");
    expect((await backing.db.selectFrom("pairing").selectAll().execute())[0].swept_at / Date.now()).toBeCloseTo(1, 6);
    await sweep(backing, Date.now() + 5000);
    expect(await ids()).toEqual(["doc_kept", "doc_planned", "store"]);
  });
});

describe.runIf(SERVICES)("the cache of a bucket", () => {
  async function twoReplicas(cacheBytes?: number) {
    const { s3 } = storeSettings({ ...SERVICES.s3, GALLEY_S3_PREFIX: `a b/${randomBytes(8).toString("hex")}` });
    const folders = [folderForTest(), folderForTest()];
    const open = async (folder: string) => new S3Blobs({ ...s3, cacheBytes }, folder);
    const [writer, reader] = await Promise.all(folders.map((folder) => closedAfterTest(open(folder))));
    return { writer, reader, folders };
  }

  test("a write warms it, another replica fills its own, and a deletion clears it", async () => {
    const { writer, reader, folders } = await twoReplicas();
    await writer.write(keyOf(1), byHash(TEXT));
    expect(readFileSync(join(folders[0], "default/doc_1", NAME), "utf8")).toBe(TEXT);
    const paths = await Promise.all(times(5, () => reader.localPath(keyOf(1), NAME)));
    expect(paths.map((path) => readFileSync(path, "utf8"))).toEqual(times(5, () => TEXT));
    await reader.removeAll(keyOf(1));
    expect(existsSync(paths[0])).toBe(false);
    await expect(reader.localPath(keyOf(1), NAME)).rejects.toMatchObject({ code: "ENOENT" });

    const copy = await writer.localPath(keyOf(1), NAME);
    utimesSync(copy, 0, Date.now() / 1000 - 3601);
    await writer.cache.trim();
    expect(readdirSync(folders[0], { recursive: true })).toEqual(["default"]);
  });

  test("it keeps within its bound, and keeps a file whose path it has given out", async () => {
    const { writer, folders } = await twoReplicas(10_000);
    await writer.write(keyOf(0), byHash(TEXT));
    const path = await writer.localPath(keyOf(0), NAME);
    const contents = times(40, () => randomBytes(1000));
    for (const content of contents) await writer.write(keyOf(1), byHash(content));
    await expect.poll(() => readdirSync(join(folders[0], "default/doc_1")).length).toBeLessThanOrEqual(10);
    expect(readFileSync(path, "utf8")).toBe(TEXT);
    expect(readFileSync(await writer.localPath(keyOf(1), blobName(contents[0])))).toEqual(contents[0]);
  });
});
