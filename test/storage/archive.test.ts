import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { exportStore } from "../../storage/archive/export.ts";
import { importStore } from "../../storage/archive/import.ts";
import { pagesOf, tablesOf } from "../../storage/archive/tables.ts";
import { blobName } from "../../storage/file-blobs.ts";
import { MIGRATIONS } from "../../storage/schema.ts";
import { CLI, download, startGalley } from "../support/galley.ts";
import { invoiceCall } from "../support/invoices.ts";
import { KIND, KINDS, type Kind, openTestStore, storedBlobs, storeEnv } from "../support/stores.ts";
import {
  backingForTest,
  byHash,
  closedAfterTest,
  collect,
  folderForTest,
  keyOf,
  revision,
  storeForTest,
} from "./support.ts";

async function galleyOn(folder: string, kind: Kind, ...words: string[]) {
  const env = { ...process.env, ...(await storeEnv(folder, kind)) };
  return promisify(execFile)(process.execPath, [CLI, ...words], { env }).then(
    ({ stdout }) => stdout,
    ({ stderr }) => `failed: ${stderr}`,
  );
}

async function filledStore(kind: Kind, count: number) {
  const folder = folderForTest();
  const store = await openTestStore(folder, kind);
  for (let id = 0; id < count; id++) {
    await store.blobs.write(keyOf(id), byHash(`PDF ${id}`));
    await store.documents.append(keyOf(id), revision(1, { pdf: blobName(`PDF ${id}`) }));
  }
  await store.close();
  return { folder, backing: await backingForTest(kind, folder), file: join(folderForTest(), "galley.tar") };
}

async function allTables() {
  return tablesOf((await backingForTest("embedded")).db);
}

test("every table has a key to be copied by", async () => {
  const tables = await allTables();
  expect(tables.map(({ name }) => name)).toEqual(expect.arrayContaining(["revisions", "api_keys", "secrets"]));
  expect(tables.filter(({ key }) => key.length === 0)).toEqual([]);
});

test("a store in use moves to the other kind and back, and work goes on", async () => {
  const [first, between, last, files] = [folderForTest(), folderForTest(), folderForTest(), folderForTest()];
  const before = await closedAfterTest(startGalley({ dataDir: first, transport: "http" }));
  const finalized = async ({ ok }) =>
    ok("finalize_document", { document_id: (await ok("render_pdf", invoiceCall())).document_id, base_revision: 1 });
  const invoice = await finalized(before);
  const template = await before.ok("create_template", { name: "Note", html: "<p>{{text}}</p>" });
  const note = await before.ok("render_pdf", { template_id: "note", data: { text: "Kept\0" } });
  await galleyOn(first, KIND, "keys", "create", "laptop");

  expect(await galleyOn(first, KIND, "export", join(files, "1.tar"))).toContain("Exported 2 documents");
  expect(statSync(join(files, "1.tar")).mode & 0o777).toBe(0o600);
  expect(await galleyOn(first, KIND, "export", join(files, "1.tar"))).toContain("is not replaced");
  expect(await galleyOn(between, "embedded", "export", join(files, "2.tar"))).toContain("There is no store");
  expect(await galleyOn(between, "embedded", "import", join(files, "1.tar"))).toContain("Imported 2 documents");
  await galleyOn(between, "embedded", "export", join(files, "2.tar"));
  await galleyOn(last, KIND, "import", join(files, "2.tar"));
  expect(await galleyOn(last, KIND, "import", join(files, "2.tar"))).toMatch(
    /^failed: galley: This store is not empty/,
  );

  const after = await closedAfterTest(startGalley({ dataDir: last, transport: "http" }));
  expect(await download(invoice.url.replace(before.origin, after.origin))).toEqual(await download(invoice.url));
  expect((await finalized(after)).number).toBe("INV-2027-0002");
  expect(await after.ok("get_template", { template_id: "note" })).toMatchObject({ id: template.id, name: "Note" });
  await after.ok("rerender_pdf", { document_id: note.document_id, base_revision: 1, format: { preset: "a5" } });
  expect(await galleyOn(last, KIND, "keys", "list")).toContain("laptop");
});

describe.each(KINDS)("%s", (kind) => {
  test("every row and blob arrives, over several pages", async () => {
    const { folder, backing, file } = await filledStore(kind, 205);
    expect(await exportStore(backing, file)).toMatchObject({ documents: 205, blobs: 205, damaged: [] });
    const targetFolder = folderForTest();
    const otherKind = KINDS.find((other) => other !== kind) ?? kind;
    const target = await backingForTest(otherKind, targetFolder);
    await importStore(target, file);
    for (const table of await allTables()) {
      expect(await collect(pagesOf(target.db, table))).toEqual(await collect(pagesOf(backing.db, table)));
    }
    expect(await (await storeForTest(otherKind, targetFolder)).documents.list("default", { limit: 300 })).toHaveLength(
      205,
    );
    expect(await storedBlobs(targetFolder, otherKind)).toEqual(await storedBlobs(folder, kind));
  });

  test("a document that is deleted during the export is not half restored", async () => {
    const { folder, backing, file } = await filledStore(kind, 3);
    const store = await storeForTest(kind, folder);
    const read = backing.blobs.read.bind(backing.blobs);
    backing.blobs.read = (key, name) => store.deleteDocument(keyOf(1)).then(() => read(key, name));
    expect(await exportStore(backing, file)).toMatchObject({ documents: 2, damaged: [] });
    const restored = folderForTest();
    await importStore(await backingForTest(kind, restored), file);
    const listed = await (await storeForTest(kind, restored)).documents.list("default", { limit: 9 });
    expect(listed.map(({ id }) => id)).toEqual(["doc_2", "doc_0"]);
  });

  test("lost and altered blobs are named, and the rest is saved", async () => {
    const { folder, backing, file } = await filledStore(kind, 3);
    for (const id of [0, 1]) await backing.blobs.removeAll(keyOf(id));
    await backing.blobs.write(keyOf(1), new Map([[blobName("PDF 1"), Buffer.from("rot")]]));
    expect(await galleyOn(folder, kind, "export", file)).toMatch(
      /^failed: .*2 stored files.*\n.*doc_0.*\n.*doc_1.*\n$/,
    );
    expect(await importStore(await backingForTest(kind), file)).toMatchObject({ documents: 3, blobs: 1 });
  });

  test("an archive that is cut short or altered changes nothing", async () => {
    const { backing, file } = await filledStore(kind, 3);
    await exportStore(backing, file);
    const whole = readFileSync(file);
    const target = await backingForTest(kind);
    const replaced = (text: string, by: string) => Buffer.from(whole.toString("latin1").replace(text, by), "latin1");
    const seal = whole.indexOf("seal.sha256");
    for (const [bytes, message] of [
      ...[1024, 1538, 2048, whole.length >> 1, seal, seal + 520].map((end) => [whole.subarray(0, end), "cut short"]),
      [replaced("PDF 1", "PDF 7"), "do not match its seal"],
      [replaced('"format":1', '"format":2'), "newer Galley"],
      [Buffer.alloc(0), "not an archive"],
      [Buffer.alloc(5000, "text"), "not an archive"],
    ]) {
      writeFileSync(file, bytes);
      await expect(importStore(target, file)).rejects.toThrow(message);
    }
    expect(await collect(target.blobs.list())).toHaveLength(1);
    expect(readdirSync(target.folder).filter((name) => name.startsWith("archive"))).toEqual([]);
    writeFileSync(file, whole);
    expect(await importStore(target, file)).toMatchObject({ documents: 3 });
  });

  test("an archive of an older schema, packed by tar as the manual describes, is migrated", async () => {
    const { folder, backing, file } = await filledStore("embedded", 1);
    for (const table of ["link_revocations", "blob_sizes", "blob_totals"])
      await backing.db.schema.dropTable(table).execute();
    await sql`delete from kysely_migration where name = ${Object.keys(MIGRATIONS).at(-1)}`.execute(backing.db);
    await sql`pragma wal_checkpoint(truncate)`.execute(backing.db);
    writeFileSync(join(folder, "galley-archive.json"), JSON.stringify({ format: 1, schema: "006-access" }));
    const entries = ["galley-archive.json", `blobs/default/doc_0/${blobName("PDF 0")}`, "galley.db"];
    const sums = entries.map((entry) => `${blobName(readFileSync(join(folder, entry)))}  ${entry}\n`);
    writeFileSync(join(folder, "seal.sha256"), `${blobName(sums.join(""))}\n`);
    execFileSync("tar", ["-cf", file, ...entries, "seal.sha256"], { cwd: folder });
    expect(await importStore(await backingForTest(kind), file)).toMatchObject({ documents: 1, blobs: 1 });
  });
});
