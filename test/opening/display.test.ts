import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { createFileSource } from "../../server/fetch/file-source.ts";
import { publicWeb } from "../../server/fetch/public-web.ts";
import { displayPdf } from "../../server/opening/display.ts";
import { readFileForEdit } from "../../server/opening/references.ts";
import { LIMITS } from "../../shared/limits.ts";
import { download, textOf } from "../support/galley.ts";
import { CALLER, startServices } from "../support/in-process.ts";
import { startMockWeb } from "../support/mock-web.ts";
import { storedBlobs } from "../support/stores.ts";
import { noiseJpeg, pdfOf, useRootedGalley } from "./pdfs.ts";

const galley = useRootedGalley();
const PDF = await pdfOf(["One apple", "Two apples", "Three pears"]);
const replaced = (from: string | RegExp, to: string) => Buffer.from(PDF.toString("latin1").replace(from, to), "latin1");

test("a path becomes a document with the file's very bytes, at a page and a search", async () => {
  const result = await galley.call("display_pdf", { path: galley.put("fruit.pdf", PDF), page: 9, search: "APPLE" });
  const opened = result.structuredContent;
  expect(opened).toMatchObject({
    revision: 1,
    filename: "fruit.pdf",
    page_count: 3,
    imported: true,
    page: 3,
    match_count: 2,
  });
  expect(opened.format).toMatchObject({ preset: "letter", margins: { top: "0mm" }, scale: 1 });
  expect(textOf(result)).toMatch(new RegExp(`^document_id: ${opened.document_id}, revision 1\n`));
  expect(textOf(result)).toContain("There is no page 9");
  expect(await download(opened.url)).toEqual(PDF);
  expect(await galley.ok("display_pdf", { document_id: opened.document_id })).toMatchObject({ filename: "fruit.pdf" });
  expect(await galley.refused("display_pdf", { path: "a.pdf", url: "b.pdf" })).toContain("Name one PDF");
});

test("the same file is the same document, until the document or the file changes", async () => {
  const path = galley.put("again.pdf", PDF);
  const spellings = [path, "again.pdf", pathToFileURL(path).href, `"${path}"`];
  const opened = await Promise.all(spellings.map((spelling) => galley.ok("display_pdf", { path: spelling })));
  const { document_id } = opened[0];
  expect(opened.map((each) => each.document_id)).toEqual(Array(4).fill(document_id));

  await galley.ok("edit_pdf", { document_id, operations: [{ type: "note", quote: "One", text: "Check" }] });
  const fresh = await galley.ok("display_pdf", { path });
  expect(fresh.document_id).not.toBe(document_id);
  expect(fresh.notes.join()).toContain(document_id);
  expect(await download(fresh.url)).toEqual(PDF);
  expect((await galley.open("again.pdf", await pdfOf(["New"]))).page_count).toBe(1);
});

test("a linked copy that someone changes is left alone, even at the same size", async () => {
  const { document_id, url } = await galley.open("copy.pdf", PDF);
  expect((await galley.ok("get_document", { document_id })).url).toBe(url);
  writeFileSync(fileURLToPath(url), Buffer.alloc(PDF.length));
  expect(await download((await galley.ok("get_document", { document_id })).url)).toEqual(PDF);
  expect(await download(url)).toEqual(Buffer.alloc(PDF.length));
});

test.each([
  ["junk-first.pdf", Buffer.concat([Buffer.from("X-Header: value\r\n".repeat(300)), PDF]), "junk-first.pdf"],
  ["bom.pdf", Buffer.concat([Buffer.from("\ufeff\n"), PDF]), "bom.pdf"],
  ["junk-last.pdf", Buffer.concat([PDF, Buffer.alloc(9000), Buffer.from("<html></html>")]), "junk-last.pdf"],
  ["bad-index.pdf", replaced(/startxref\n\d+/, "startxref\n7"), "bad-index.pdf"],
  ["no-extension", PDF, "no-extension.pdf"],
  ["LOUD.PDF", PDF, "LOUD.pdf"],
  ["März 100% #1 (final).pdf", PDF, "März 100% #1 (final).pdf"],
])("%s opens", async (name, bytes, filename) => {
  const { document_id, url, ...opened } = await galley.open(name, bytes);
  expect(opened).toMatchObject({ filename, page_count: 3, notes: [] });
  expect((await galley.ok("read_pdf", { document_id, pages: 3 })).pages[0].text).toBe("Three pears");
  expect(await download(url)).toEqual(bytes);
});

test.each([
  ["is empty", async () => ""],
  ["a web page", async () => "<!DOCTYPE html><title>Sign in</title>"],
  ["an image", () => noiseJpeg(8, 8)],
  ["a Word or other text document", async () => "{\\rtf1 Hello}"],
  ["Base64", async () => PDF.toString("base64")],
  ["looks like text", async () => "Dear customer"],
  ["cut short", async () => PDF.subarray(0, 300)],
  ["is damaged", async () => "%PDF-1.7\nnothing\n%%EOF"],
  ["no pages", () => pdfOf([])],
])("a refusal says: %s, and nothing is kept", async (words, make) => {
  const stored = () => storedBlobs(galley.dataDir);
  await galley.open("first.pdf", PDF);
  const before = await stored();
  expect(await galley.refused("display_pdf", { path: galley.put("wrong.pdf", await make()) })).toContain(words);
  expect(await stored()).toEqual(before);
});

test("too many pages are refused", async () => {
  const many = await pdfOf(["x"], (document) => {
    const tree = document.catalog.Pages();
    for (let count = 0; count < LIMITS.openedPages; count++) tree.pushLeafNode(document.getPage(0).ref);
  });
  expect(await galley.refused("display_pdf", { path: galley.put("many.pdf", many) })).toMatch(/20001 pages.*too_large/);
});

test("paths reach only what is in plain sight under a root", async () => {
  const outside = join(galley.dataDir, "outside.pdf");
  writeFileSync(outside, PDF);
  symlinkSync(outside, join(galley.root, "link.pdf"));
  for (const path of [outside, "link.pdf", galley.put(".private/a.pdf", PDF), "missing.pdf"]) {
    expect(await galley.refused("display_pdf", { path })).toContain("is not a file under");
  }
});

describe("with no PDF named", () => {
  test("the picker lists documents and files, and its upload link takes a PDF byte for byte", async () => {
    const { document_id } = await galley.open("deep/er/Listed.PDF", PDF);
    galley.put(".hidden/listed.pdf", PDF);
    const { picker } = await galley.ok("display_pdf");
    expect(picker.documents[0].document_id).toBe(document_id);
    const { files } = await galley.ok("list_choices", { query: "listed" });
    expect(files).toEqual([{ path: join(galley.root, "deep/er/Listed.PDF"), size_bytes: PDF.length }]);
    expect((await galley.ok("open_choice", { path: files[0].path })).document_id).toBe(document_id);

    const large = Buffer.concat([PDF, Buffer.alloc(LIMITS.messageBytes, 0xfe)]);
    const body = new FormData();
    body.set("file", new File([large], "sent.pdf"));
    expect((await fetch(picker.upload_url, { method: "POST", body })).status).toBe(200);
    expect(await galley.ok("add_file", { file: picker.file_id })).toMatchObject({ kind: "pdf" });
    const sent = await galley.ok("display_pdf", { document_id: picker.file_id });
    expect(sent.filename).toBe("sent.pdf");
    expect((await download(sent.url)).equals(large)).toBe(true);
  });

  test("a view link reaches none of the picker's tools", async () => {
    const { view_url } = await galley.open("linked.pdf", PDF);
    const calls = {
      list_choices: {},
      open_choice: { path: "linked.pdf" },
      upload_pdf_part: { offset: 0, total_bytes: 3, bytes: "AAAA" },
    };
    for (const [name, input] of Object.entries(calls)) {
      const response = await fetch(`${view_url}/tools/${name}`, { method: "POST", body: JSON.stringify(input) });
      expect(textOf(await response.json())).toContain("only read and adjust its own document");
    }
  });
});

test("URLs and attachments have a PDF's limits and take the name that they are given", async () => {
  const large = Buffer.concat([PDF, Buffer.alloc(LIMITS.assetBytes)]);
  const web = await startMockWeb(({ url }, response) => {
    if (url === "/moved") response.writeHead(302, { location: "/files/Annual%20report.pdf" }).end();
    else if (url === "/huge") response.writeHead(200, { "content-length": LIMITS.openedBytes + 1 }).write("%PDF-");
    else if (url !== "/get?id=1") response.end(PDF);
    else
      response.writeHead(200, { "content-disposition": "attachment; filename*=UTF-8''..%2FM%C3%A4rz.pdf" }).end(large);
  });
  const source = publicWeb({ allowsAddress: (address) => address === "127.0.0.1" });
  const { services, close } = await startServices(source);
  services.files = createFileSource([], source);
  const open = (input) => displayPdf(services, CALLER, input);
  try {
    expect(await open({ url: `${web.origin}/get?id=1` })).toMatchObject({
      filename: "März.pdf",
      size_bytes: large.length,
    });
    const { document_id, filename } = await open({ url: `${web.origin}/moved` });
    expect(filename).toBe("Annual report.pdf");
    const attachment = { download_url: `${web.origin}/a`, file_id: "a", file_name: "Lease.pdf" };
    expect((await open({ attachment })).filename).toBe("Lease.pdf");
    await expect(open({ url: `${web.origin}/huge` })).rejects.toThrow("larger than 256 MiB");

    const holder = { ...CALLER, onlyDocument: "doc_0" };
    for (const reference of [document_id, `${web.origin}/a`]) {
      expect(Buffer.from((await readFileForEdit(services, CALLER, reference)).bytes)).toEqual(PDF);
      await expect(readFileForEdit(services, holder, reference)).rejects.toThrow(/no document|its own document/);
    }
    expect([...(await readFileForEdit(services, holder, "data:image/png;base64,AQID")).bytes]).toEqual([1, 2, 3]);
  } finally {
    web.close();
    await close();
  }
});
