import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, expect, test } from "vitest";
import { CLI, startGalley, temporaryFolder } from "../support/galley.ts";
import { isBlue, svgSquare } from "../support/mock-web.ts";
import { drawPage, pdfText, readPdf } from "../support/pdf.ts";
import { descendants, isAlive } from "../support/processes.ts";

const cwd = temporaryFolder();
const env = { ...process.env, GALLEY_DATA_DIR: join(cwd, ".data"), GALLEY_FETCH: "off" };
afterAll(() => rmSync(cwd, { recursive: true }));

const galley = (...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { cwd, env, encoding: "utf8" });
const write = (name: string, content) => writeFileSync(join(cwd, name), content);
const read = (name: string) => readFileSync(join(cwd, name));

test("render prints a file with the images beside it", () => {
  write("logo.svg", svgSquare("blue"));
  write("notes.md", "# Notes\n\n![Logo](logo.svg)");
  const { status, stdout } = galley("render", "notes.md", "-o", "out.pdf", "--preset", "letter", "--margins", "1in");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^out.pdf: 1 page, .*letter; margins 1in/);
  expect(readPdf(read("out.pdf"))).toMatchObject([{ text: "Notes", width: 612 }]);
  expect(drawPage(read("out.pdf")).count(isBlue)).toBeGreaterThan(5000);
});

test.each([
  ["UTF-16", Buffer.from("\uFEFF<p>Größe 5 €</p>", "utf16le")],
  ["a declared Windows-1252", Buffer.from('<meta charset="windows-1252"><p>Größe 5 \x80</p>', "latin1")],
])("render reads %s", (_name, bytes) => {
  write("saved.html", bytes);
  expect(galley("render", "saved.html").status).toBe(0);
  expect(pdfText(read("saved.pdf"))).toBe("Größe 5 €");
});

test.each([
  [["render", "absent.html"], /absent.html: there is no such file/],
  [["render", "letter.docx"], /\.html or \.md/],
  [["render", "old.md"], /Save the file as UTF-8/],
  [["render", "old.md", "-o", "old.md"], /overwrite the source/],
  [["serve", "--host", "0.0.0.0"], /--host: .*sign-in is required.*--public-url/],
  [["serve", "--public-url", "http://pdf.example"], /--public-url: use HTTPS/],
  [["stdio", "--root", "absent"], /--root: absent is not a folder/],
])("%j fails with its cause", (args, message) => {
  write("old.md", Buffer.from("Größe", "latin1"));
  expect(galley(...args)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test("setup says which browser it will use", () => {
  expect(galley("setup")).toMatchObject({ status: 0, stdout: expect.stringMatching(/Browser: .*Chromium \d+/) });
});

test("serve --sample prints an address that opens the view", async () => {
  const server = spawn(process.execPath, [CLI, "serve", "--sample", "--port", "0"], { env });
  let address: string;
  for await (const line of createInterface(server.stdout)) {
    address = /http\S+\/view\/\S+/.exec(line)?.[0];
    if (address) break;
  }
  expect((await fetch(address)).status).toBe(200);
  server.kill();
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("a stdio server ends with its client, and takes its browser along", async () => {
  const server = await startGalley();
  await server.ok("render_pdf", { html: "x" });
  const pids = [server.pid, ...descendants(server.pid).map(({ pid }) => pid)];
  await server.close();
  await expect.poll(() => pids.filter(isAlive), { timeout: 5000 }).toEqual([]);
});

test("render prints the findings, and --strict fails on an error only", () => {
  write("faulty.md", "Total: $NaN");
  write("filler.md", "Lorem ipsum dolor");
  expect(galley("render", "faulty.md")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^error placeholder \(page 1\): "NaN"/m),
  });
  expect(galley("render", "faulty.md", "--strict").status).toBe(1);
  expect(galley("render", "filler.md", "--strict")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("info placeholder"),
  });
});
