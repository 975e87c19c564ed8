// Installs Galley outside the checkout, in each way that it is shipped, and has it do its main job there.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { download, temporaryFolder, textOf } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { popplerText } from "../support/judges.ts";

const INVOICE = invoiceCall({ seller: SELLER, number: "2027-001" });
const scratch = temporaryFolder();
const env = { ...process.env, GALLEY_DATA_DIR: join(scratch, "data"), GALLEY_FETCH: "off" };

function folder(name: string) {
  const path = join(scratch, name);
  mkdirSync(path, { recursive: true });
  return path;
}

function run(cwd: string, program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function expectRenders(galley: string) {
  const cwd = folder("work");
  rmSync(join(cwd, "invoice.pdf"), { force: true });
  writeFileSync(join(cwd, "data.json"), JSON.stringify(INVOICE.data));
  run(cwd, galley, "render", "invoice", "--data", "data.json");
  expect(popplerText(readFileSync(join(cwd, "invoice.pdf")))).toContain("121.00");
}

async function expectServes({ command, args }, more = async (_call) => {}) {
  const ui = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const client = new Client({ name: "test", version: "1" }, { capabilities: { extensions: ui } });
  await client.connect(new StdioClientTransport({ command, args, env, cwd: folder("work") }));
  const call = async (name: string, input) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(textOf(result));
    return result.structuredContent;
  };
  try {
    const { document_id, url } = await call("render_pdf", INVOICE);
    expect(popplerText(await download(url))).toContain("121.00");
    const picture = await client.callTool({ name: "read_pdf", arguments: { document_id, as: "image" } });
    expect(picture.content.map(({ type }) => type)).toContain("image");

    const { tools } = await client.listTools();
    const { contents } = await client.readResource({
      uri: tools.find(({ name }) => name === "render_pdf")._meta.ui.resourceUri,
    });
    expect(contents[0].text).toContain('data-module="pdf.worker"');
    const files = { cmap: "UniJIS-UTF16-H.bcmap", font: "FoxitSymbol.pfb", decoder: "jbig2_nowasm_fallback.js" };
    for (const [kind, name] of Object.entries(files)) {
      const { bytes } = await call("read_viewer_file", { kind, name });
      expect(gunzipSync(Buffer.from(bytes, "base64")).length).toBeGreaterThan(1000);
    }
    await more(call);
  } finally {
    await client.close();
  }
}

/** The working tree as a repository of its own, with nothing installed or built. */
const source = folder("source");

beforeAll(() => {
  const paths = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter(existsSync)) cpSync(path, join(source, path));
  run(source, "git", "init", "-q");
  run(source, "git", "add", "-A");
  run(source, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot");
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the tarball of a fresh clone holds the build and its licences, and works when installed globally", async () => {
  const [{ filename, files }] = JSON.parse(run(source, "npm", "pack", "--json", "--pack-destination", scratch));
  const paths = files.map(({ path }) => path);
  expect(paths.filter((path) => !path.startsWith("dist/")).sort()).toEqual(["LICENSE", "README.md", "package.json"]);
  expect(paths.filter((path) => /\.(ts|map)$/.test(path))).toEqual([]);

  const prefix = folder("global");
  run(scratch, "npm", "install", "--global", "--prefix", prefix, "--no-audit", join(scratch, filename));
  const notices = readFileSync(join(prefix, "lib/node_modules/galley-pdf/dist/view/NOTICES.md"), "utf8");
  for (const name of ["pdfjs-dist", "core-js", "preact", "zod", "@modelcontextprotocol/ext-apps"]) {
    expect(notices).toContain(`## ${name} - `);
  }
  expectRenders(join(prefix, "bin/galley"));
  await expectServes({ command: join(prefix, "bin/galley"), args: ["stdio"] });
});

test("an install from a git URL builds itself and works", async () => {
  const project = folder("project");
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", `git+${pathToFileURL(source)}`);
  const galley = join(project, "node_modules/.bin/galley");
  expectRenders(galley);
  await expectServes({ command: galley, args: ["stdio"] });
});

test("the desktop bundle works as its manifest starts it, with allowed folders or none", async () => {
  const output = run(source, "npm", "run", "--silent", "bundle", "--", "--out", scratch);
  const extensionPath = join(scratch, "Claude Extensions", "galley");
  await unpackExtension({ mcpbPath: output.trim().split("\n").at(-1), outputDir: extensionPath, silent: true });
  const manifest = JSON.parse(readFileSync(join(extensionPath, "manifest.json"), "utf8"));
  const configOf = (manifest, userConfig) =>
    getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig, pathSeparator: "/" });

  const allowed = folder("My documents");
  const save = async (call, path) => {
    const { document_id } = await call("render_pdf", { markdown: "Saved" });
    return call("save_pdf", { document_id, path });
  };
  await expectServes(await configOf(manifest, {}), async (call) => {
    await expect(save(call, join(allowed, "refused.pdf"))).rejects.toThrow("[forbidden]");
  });
  // A Mac's command line is plain sh, so it can be tried anywhere.
  const asOnMac = { ...manifest, server: { mcp_config: manifest.server.mcp_config.platform_overrides.darwin } };
  for (const [name, variant] of Object.entries({ here: manifest, mac: asOnMac })) {
    const path = join(allowed, `${name}.pdf`);
    await expectServes(await configOf(variant, { folders: [folder("other"), allowed] }), (call) => save(call, path));
    expect(popplerText(readFileSync(path))).toContain("Saved");
  }
});
