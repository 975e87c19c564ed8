// Makes a checkout ready to run: dependencies, the build and a browser, each only if it is missing or stale.
// Plain JavaScript, because it runs before anything is installed.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { installIfStale, run } from "./checkout.js";

const SOURCES = ["server", "shared", "storage", "view"];
const BUILT = ["dist/server/cli/main.js", "dist/page/galley.iife.js", "dist/view/index.html"];

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isBuildStale() {
  const builtAt = Math.min(...BUILT.map(changedAt));
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => join(folder, file)),
  );
  return [...sources, "package-lock.json", "vite.config.ts"].some((path) => changedAt(path) > builtAt);
}

installIfStale();
if (isBuildStale()) run("npm run build");
run("node dist/server/cli/main.js setup");
