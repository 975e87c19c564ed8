import { rmSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { LIMITS } from "../../shared/limits.ts";
import { download, startGalley, temporaryFolder } from "../support/galley.ts";
import { storedBlobs } from "../support/stores.ts";
import { pdfOf } from "./pdfs.ts";

const dataDir = temporaryFolder();
const [one, other] = await Promise.all([startGalley({ dataDir, transport: "http" }), startGalley({ dataDir })]);
afterAll(async () => {
  await Promise.all([one.close(), other.close()]);
  rmSync(dataDir, { recursive: true });
});

const PDF = await pdfOf(["Sent in parts"]);
const part = (offset: number, end = PDF.length) => ({
  offset,
  total_bytes: PDF.length,
  bytes: PDF.subarray(offset, end).toString("base64"),
});

async function upload() {
  const { upload_id } = await one.ok("upload_pdf_part", part(0));
  return one.ok("open_choice", { upload_id, filename: "whole.pdf" });
}

test("any process takes the next part of an upload, in any order", async () => {
  const { upload_id } = await one.ok("upload_pdf_part", part(0, 100));
  await other.ok("upload_pdf_part", { upload_id, ...part(300) });
  expect(await one.refused("open_choice", { upload_id })).toContain("offset 100 has not arrived");
  await other.ok("upload_pdf_part", { upload_id, ...part(100, 300) });
  const opened = await one.ok("open_choice", { upload_id, filename: "parts.pdf" });
  expect(await download(opened.url)).toEqual(PDF);
  expect(await storedBlobs(dataDir)).not.toHaveProperty(upload_id);
  expect(await other.refused("upload_pdf_part", { upload_id, ...part(0) })).toContain("ended or expired");
});

test("an upload that is too large is refused at its first part", async () => {
  expect(await one.refused("upload_pdf_part", { ...part(0), total_bytes: LIMITS.openedBytes + 1 })).toContain(
    "too_large",
  );
  expect(await one.refused("upload_pdf_part", { ...part(0), total_bytes: 5 })).toContain("ends after total_bytes");
});

test("a link serves ranges", async () => {
  const { url } = await upload();
  const ask = (range: string) => fetch(url, { headers: { range } });
  const middle = await ask("bytes=5-9");
  expect([middle.status, middle.headers.get("content-range")]).toEqual([206, `bytes 5-9/${PDF.length}`]);
  expect(Buffer.from(await middle.arrayBuffer())).toEqual(PDF.subarray(5, 10));
  expect(Buffer.from(await (await ask("bytes=-20")).arrayBuffer())).toEqual(PDF.subarray(-20));
  expect((await ask(`bytes=${PDF.length}-`)).status).toBe(416);
  expect((await fetch(url, { method: "HEAD" })).headers.get("content-length")).toBe(`${PDF.length}`);
});

test("with no roots, save_pdf gives the link instead", async () => {
  const refusal = await one.refused("save_pdf", { document_id: (await upload()).document_id });
  expect(await download(/http:\S+/.exec(refusal)[0])).toEqual(PDF);
});
