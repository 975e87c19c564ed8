// Installing and building a checkout. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** Prints to stderr, which keeps `npm pack --json` readable. */
export function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ["inherit", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

export function installIfStale() {
  const [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"].map(packagesIn);
  const isStale = Object.entries(wanted).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
  // The last flags undo what an outer `npm install --global` or `npm pack --dry-run` hands down.
  if (isStale) run("npm ci --include=dev --ignore-scripts --no-global --no-dry-run");
}
