import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createFileSource } from "../../server/fetch/file-source.ts";
import { publicWeb } from "../../server/fetch/public-web.ts";
import { addFile, readStoredFile } from "../../server/files/files.ts";
import { findBrowser } from "../../server/print/find-browser.ts";
import { LIMITS } from "../../shared/limits.ts";
import { temporaryFolder, textOf } from "../support/galley.ts";
import { CALLER, startServices } from "../support/in-process.ts";
import { isRed, startMockWeb, svgSquare } from "../support/mock-web.ts";
import { drawPage } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { storedBlobs } from "../support/stores.ts";
import { ORDERS } from "./samples.ts";

const folder = temporaryFolder();
const root = join(folder, "root");
mkdirSync(root);
for (const path of ["outside.csv", "root/orders.csv", "root/.hidden.csv", "root/key"])
  writeFileSync(join(folder, path), ORDERS);
writeFileSync(join(root, "logo.svg"), svgSquare("red"));
symlinkSync(join(folder, "outside.csv"), join(root, "link.csv"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("by path", () => {
  const galley = sharedGalley({ args: ["--root", root] });

  test("a table gives its headers and first rows", async () => {
    const result = await galley.call("add_file", { file: join(root, "orders.csv") });
    expect(result.structuredContent).toMatchObject({ kind: "table", row_count: 4 });
    expect(textOf(result)).toContain('Headers: "Customer", "Postcode"');
    expect(textOf(result)).toContain('Row: "Example Buyer Ltd", "01067", "Design; two rounds"');
  });

  test.each(["../outside.csv", join(folder, "outside.csv"), "link.csv", ".hidden.csv", "key"])(
    "%s is not read",
    async (file) => {
      expect(await galley.refused("add_file", { file })).toContain("is not a table, image, font or PDF under");
    },
  );

  test("an image prints by its id or its absolute path, and stays in the document once deleted", async () => {
    const { file_id } = await galley.ok("add_file", { file: "logo.svg" });
    const { id } = await galley.print({ html: `<img src="${file_id}">` });
    await galley.ok("delete_document", { document_id: file_id });
    expect(await storedBlobs(galley.dataDir)).not.toHaveProperty(file_id);
    for (const input of [{ document_id: id, format_preset: "a5" }, { html: `<img src="${join(root, "logo.svg")}">` }]) {
      expect(drawPage((await galley.print(input)).pdf).count(isRed)).toBeGreaterThan(5000);
    }
  });
});

describe("over HTTP", () => {
  const galley = sharedGalley({ transport: "http" });

  test("paths are refused, and URLs while fetching is off", async () => {
    expect(await galley.refused("add_file", { file: join(root, "orders.csv") })).toContain("reads no paths");
    const attachment = { download_url: "https://files.example/a", file_id: "a" };
    expect(await galley.refused("add_file", { attachment })).toContain("GALLEY_FETCH=off");
    const { tools } = await galley.client.listTools();
    expect(tools.find(({ name }) => name === "add_file")._meta["openai/fileParams"]).toEqual(["attachment"]);
  });

  test("an upload link takes one file from a browser", async () => {
    const { file_id, upload_url } = await galley.ok("add_file");
    expect(await galley.refused("add_file", { file: file_id })).toContain("Nothing has been uploaded");
    const browser = await chromium.launch({ executablePath: await findBrowser() });
    try {
      const page = await browser.newPage();
      expect((await page.goto(upload_url)).headers()["content-security-policy"]).toContain("default-src 'none'");
      const send = async (name: string, text: string) => {
        await page.locator("input").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
        await page.getByRole("button", { name: "Send", exact: true }).click();
      };
      await send("<b>.csv", "");
      expect(await page.getByRole("alert").textContent()).toBe('"<b>.csv" is empty.');
      await send("orders.csv", ORDERS);
      await page.getByRole("heading", { name: "Galley has your file" }).waitFor();
    } finally {
      await browser.close();
    }
    expect(await galley.ok("add_file", { file: file_id })).toMatchObject({ name: "orders.csv", row_count: 4 });
    expect((await fetch(upload_url, { method: "POST", body: new FormData() })).status).toBe(403);
    expect((await fetch(upload_url.replace("/upload/", "/view/"))).status).toBe(403);
  });
});

test("a URL's redirects are each judged, and a table expires and stays in its workspace", async () => {
  const forbidden = await startMockWeb((_request, response) => response.end(ORDERS));
  const web = await startMockWeb(({ url }, response) => {
    const location = {
      "/export": "/real",
      "/inward": `http://[::ffff:127.0.0.1]:${forbidden.port}/`,
      "/loop": "/loop",
    }[url];
    if (location) response.writeHead(302, { location }).end();
    else response.end(ORDERS);
  });
  const source = publicWeb({ allowsAddress: (address) => address === "127.0.0.1" });
  const { services, close } = await startServices(source);
  services.files = createFileSource([], source);
  try {
    await expect(addFile(services, CALLER, `${web.origin}/inward`)).rejects.toThrow("not a public address");
    await expect(addFile(services, CALLER, `${web.origin}/loop`)).rejects.toThrow("redirects too often");
    expect(forbidden.seen.connections).toBe(0);
    const { id } = await addFile(services, CALLER, {
      download_url: `${web.origin}/export`,
      file_id: "a",
      file_name: "a.csv",
    });
    expect(await readStoredFile(services, CALLER, id)).toMatchObject({ name: "a.csv", bytes: Buffer.from(ORDERS) });
    await expect(readStoredFile(services, { ...CALLER, workspace: "other" }, id)).rejects.toThrow("no file");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + LIMITS.tableMs });
    await expect(readStoredFile(services, CALLER, id)).rejects.toThrow("expired");
  } finally {
    vi.useRealTimers();
    await close();
    web.close();
    forbidden.close();
  }
});
