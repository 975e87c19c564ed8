// Builds the Claude Desktop bundle: `npm run bundle -- [TARGET] [--out DIR]`, where TARGET is such as darwin-arm64.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packExtension } from "@anthropic-ai/mcpb";

/** Those for which both sharp and libsql publish binaries. A bundle holds one target's. */
const TARGETS = ["darwin-arm64", "darwin-x64", "win32-x64", "linux-x64", "linux-arm64"];

const { positionals, values } = parseArgs({ allowPositionals: true, options: { out: { type: "string" } } });
const [target = `${process.platform}-${process.arch}`] = positionals;
if (!TARGETS.includes(target)) {
  console.error(`There is no bundle for ${target}. Give one of ${TARGETS.join(", ")}.`);
  process.exit(1);
}
const [os, cpu] = target.split("-");

const stage = mkdtempSync(join(tmpdir(), "galley-bundle-"));
try {
  const [{ files }] = JSON.parse(execSync("npm pack --dry-run --json", { encoding: "utf8" }));
  for (const { path } of [...files, { path: "package-lock.json" }]) cpSync(path, join(stage, path));
  const install = `npm ci --omit=dev --ignore-scripts --no-audit --no-fund --os=${os} --cpu=${cpu} --libc=glibc`;
  execSync(install, { cwd: stage, stdio: "inherit" });
  // npm passes over an optional package that it cannot get.
  const libsql = `@libsql/${target}${{ linux: "-gnu", win32: "-msvc" }[os as string] ?? ""}`;
  for (const native of [`@img/sharp-${target}`, libsql]) {
    if (!existsSync(join(stage, "node_modules", native))) throw new Error(`${native} could not be installed`);
  }

  const manifest = JSON.parse(readFileSync("packaging/manifest.json", "utf8"));
  manifest.compatibility.platforms = [os];
  writeFileSync(join(stage, "manifest.json"), JSON.stringify(manifest, null, 2));
  const outputPath = resolve(values.out ?? ".", `galley-${manifest.version}-${target}.mcpb`);
  const isPacked = await packExtension({ extensionPath: stage, outputPath, silent: true });
  if (!isPacked) throw new Error("The bundle could not be packed");
  console.log(outputPath);
} finally {
  rmSync(stage, { recursive: true, force: true });
}
