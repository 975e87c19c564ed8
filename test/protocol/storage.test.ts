import { rmSync } from "node:fs";
import { afterEach, beforeEach, expect, test } from "vitest";
import { download, startGalley, temporaryFolder } from "../support/galley.ts";
import { pdfText } from "../support/pdf.ts";
import { descendants, isAlive } from "../support/processes.ts";
import { openTestStore, storedBlobs } from "../support/stores.ts";

let dataDir: string;
beforeEach(() => {
  dataDir = temporaryFolder();
});
afterEach(() => rmSync(dataDir, { recursive: true }));

test("a result survives a kill, its link still works, and no browser is left behind", async () => {
  const first = await startGalley({ transport: "http", dataDir });
  const { document_id, url } = await first.ok("render_pdf", { markdown: "Kept" });
  const children = descendants(first.pid);
  process.kill(first.pid, "SIGKILL");
  await first.close();
  expect(children.length).toBeGreaterThan(0);
  await expect.poll(() => children.filter(({ pid }) => isAlive(pid)), { timeout: 10_000 }).toEqual([]);

  const second = await startGalley({ transport: "http", dataDir });
  expect(pdfText(await download(url.replace(first.origin, second.origin)))).toBe("Kept");
  const adjusted = await second.ok("rerender_pdf", { document_id, base_revision: 1, format: { preset: "a5" } });
  expect(pdfText(await download(adjusted.url))).toBe("Kept");
  await second.close();
});

test("two processes start on one new folder and lose none of each other's changes", async () => {
  const servers = await Promise.all([startGalley({ dataDir }), startGalley({ dataDir, transport: "http" })]);
  const { document_id } = await servers[0].ok("render_pdf", { markdown: "Shared" });
  const margins = { top: "1mm", right: "2mm", bottom: "3mm", left: "4mm" };
  const results = await Promise.all(
    Object.entries(margins).map(([side, length], index) =>
      servers[index % 2].ok("rerender_pdf", { document_id, base_revision: 1, format: { margins: { [side]: length } } }),
    ),
  );
  expect(results.map(({ revision }) => revision).sort()).toEqual([2, 3, 4, 5]);
  expect((await servers[1].ok("get_document", { document_id })).format.margins).toEqual(margins);

  const rivals = await Promise.all(
    servers.map((server, index) =>
      server.call("rerender_pdf", { document_id, base_revision: 5, format: { scale: 0.5 + index } }),
    ),
  );
  expect(rivals.filter(({ isError }) => isError)).toHaveLength(1);
  await Promise.all(servers.map((server) => server.close()));
});

test("a deletion that a kill interrupted is finished at the next start", async () => {
  const key = { workspace: "default", id: "doc_1" };
  const store = await openTestStore(dataDir);
  await store.blobs.write(key, new Map([["blob", Buffer.from("private")]]));
  await store.documents.append(key, { number: 1, createdAt: "", filename: "a.pdf", pageCount: 1, sizeBytes: 7 });
  await store.documents.markDeleted(key);
  expect(await store.documents.list("default", { limit: 5 })).toEqual([]);
  await store.close();

  await (await openTestStore(dataDir)).close();
  expect(await storedBlobs(dataDir)).toEqual({});
});
