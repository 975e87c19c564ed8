import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { encrypted, pdfOf, useRootedGalley } from "./pdfs.ts";

const galley = useRootedGalley();
const PLAIN = await pdfOf(["Salary review", "Second page"]);
const LOOKS_INSIDE = {
  draw_pages: { pages: [2], width: 100 },
  read_pdf: { pages: 2 },
  search_pdf: { search: "second" },
};

test("a locked PDF gets an id, and opens for a call with the password and for no call after it", async () => {
  const password = "correct-horse-battery";
  const locked = encrypted(PLAIN, password);
  const { document_id, url, ...opened } = await galley.open("locked.pdf", locked, { page: 2, search: "salary" });
  expect(opened).toMatchObject({ needs_password: true, page_count: 0, page: 2, search: "salary" });
  for (const [tool, input] of Object.entries(LOOKS_INSIDE)) {
    const answer = await galley.ok(tool, { document_id, password, ...input });
    expect(answer.page_count ?? answer.matches[0].page).toBe(2);
    expect(await galley.refused(tool, { document_id, ...input })).toMatch(/needs one.*\[password\]$/);
    expect(await galley.refused(tool, { document_id, password: "guess", ...input })).toMatch(
      /is not this.*\[password\]$/,
    );
  }
  const again = await galley.call("display_pdf", { path: "locked.pdf", password, search: "salary" });
  expect(again.structuredContent).toMatchObject({ document_id, page_count: 2, match_count: 1, needs_password: true });
  expect(JSON.stringify(again)).not.toContain(password);
  expect(await galley.refused("display_pdf", { document_id, password: "guess" })).toContain("[password]");

  expect(await download(url)).toEqual(locked);
  const files = readdirSync(galley.dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
  expect([stored.includes(password), stored.includes("Salary")]).toEqual([false, false]);
});

test("one that was first opened with its password still needs it", async () => {
  const { document_id, page_count } = await galley.open("known.pdf", encrypted(PLAIN, "secret"), {
    password: "secret",
  });
  expect(page_count).toBe(2);
  expect(await galley.refused("draw_pages", { document_id, pages: [1], width: 100 })).toContain("[password]");
});

test.each([
  ["pässwörd", 128],
  ["5€ – Œuvre", 128],
  ["pässwörd", 256],
  ["пароль密码🔑", 256],
] as const)("%s opens %i-bit encryption, however its accents are composed", async (password, bits) => {
  const { document_id } = await galley.open("accents.pdf", encrypted(PLAIN, password, bits));
  for (const form of ["NFC", "NFD"]) {
    const { pages } = await galley.ok("read_pdf", { document_id, password: password.normalize(form) });
    expect(pages[0].text).toBe("Salary review");
  }
});

test("a PDF with only an owner's password needs none, and a needless one does no harm", async () => {
  const opened = await galley.open("restricted.pdf", encrypted(PLAIN, ""), { password: "needless" });
  expect([opened.page_count, opened.needs_password]).toEqual([2, undefined]);
});
