import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { pdfOf, useRootedGalley } from "./pdfs.ts";

const galley = useRootedGalley();
const PDF = Buffer.concat([Buffer.from("junk\n"), await pdfOf(["Keep me"])]);
let document_id: string;
beforeAll(async () => {
  ({ document_id } = await galley.open("in/lease.pdf", PDF));
});

test.each([
  [undefined, "lease.pdf"],
  ["new/folder/", "new/folder/lease.pdf"],
  ["new", "new/lease.pdf"],
  ["signed/Copy.PDF", "signed/Copy.PDF"],
])("path %s gets the original bytes as %s", async (path, expected) => {
  const saved = await galley.ok("save_pdf", { document_id, path });
  expect(saved).toEqual({ path: join(galley.root, expected), revision: 1, size_bytes: PDF.length });
  expect(readFileSync(saved.path)).toEqual(PDF);
});

test("a file is replaced only when that is asked, and stays private", async () => {
  const path = galley.put("taken/old.pdf", "old");
  chmodSync(path, 0o600);
  expect(await galley.refused("save_pdf", { document_id, path })).toMatch(/overwrite: true.*\[conflict\]/);
  expect(readFileSync(path, "utf8")).toBe("old");
  await galley.ok("save_pdf", { document_id, path, overwrite: true });
  expect([readFileSync(path), statSync(path).mode & 0o777]).toEqual([PDF, 0o600]);
  expect(readdirSync(join(galley.root, "taken"))).toEqual(["old.pdf"]);
});

test("of several saves to one new name, one succeeds", async () => {
  const results = await Promise.all([1, 2, 3].map(() => galley.call("save_pdf", { document_id, path: "race.pdf" })));
  expect(results.filter(({ isError }) => !isError)).toHaveLength(1);
});

test("nothing is written outside a root, in hiding, or under another extension", async () => {
  const outside = join(galley.dataDir, "outside");
  mkdirSync(outside);
  symlinkSync(outside, join(galley.root, "door"));
  symlinkSync(join(outside, "new.pdf"), join(galley.root, "dangling.pdf"));
  symlinkSync(galley.put("notes.txt", "notes"), join(galley.root, "disguised.pdf"));
  const paths = [
    outside,
    "../a.pdf",
    "door/a.pdf",
    "door/deep/",
    "dangling.pdf",
    ".a.pdf",
    ".git/a.pdf",
    "a.sh",
    "disguised.pdf",
  ];
  for (const path of paths) {
    expect(await galley.refused("save_pdf", { document_id, path, overwrite: true })).toMatch(/is not under|in "\.pdf"/);
  }
  expect(readdirSync(outside)).toEqual([]);
  expect(readFileSync(join(galley.root, "notes.txt"), "utf8")).toBe("notes");
});
