// Makes a checkout ready to run: dependencies, the build and a browser, each only if it is missing or stale.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["server", "shared", "storage", "view"];
const BUILT = ["dist/server/cli/main.js", "dist/page/galley.iife.js", "dist/view/index.html"];

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

function isInstallStale() {
  const [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map(packagesIn);
  return Object.entries(wanted).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
}

function isBuildStale() {
  const builtAt = Math.min(...BUILT.map(changedAt));
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  return [...sources, "package-lock.json", "vite.config.ts"].some((path) => changedAt(path) > builtAt);
}

if (isInstallStale()) run("npm ci --include=dev --ignore-scripts");
if (isBuildStale()) run("npm run build");
run("node dist/server/cli/main.js setup");
